#include <algorithm>
#include <cmath>

#include "classify/declarations.hpp"
#include "classify/labels.hpp"
#include "classify/splits.hpp"
#include "declaration/arguments.hpp"
#include "declaration/labels.hpp"

namespace cp::inline classify {
namespace {

Parameters split_inputs() {
  return {samples_input(), {.name = "y", .types = takes::labels | takes::none}};
}

Record parts_of(const Record& arguments, const Split& split) {
  const Matrix& X = arguments["X"].matrix();
  Record parts{{"X_train", take_rows(X, split.train)}, {"X_test", take_rows(X, split.test)}};
  if (arguments["y"].is_none()) return parts;
  // With every label a class of its own, decoding picks rows.
  const EncodedLabels y{.classes = read_y(arguments)};
  parts.merge({{"y_train", y.decode(split.train)}, {"y_test", y.decode(split.test)}});
  return parts;
}

/// Below 1, a share of the rows. Negative if it is not given.
double size_of(const Record& arguments, const char* name, int rows) {
  if (arguments[name].is_none()) return -1;
  const double given = arguments[name].number();
  if (given < 1) return given * rows;
  if (given == std::floor(given)) return given;
  throw Error(Error::kInvalidParameter,
              {"classify.error.size", {{"name", name}, {"value", given}}});
}

SplitSizes read_sizes(const Record& arguments, int rows) {
  double train = std::floor(size_of(arguments, "train_size", rows));
  double test = std::ceil(size_of(arguments, "test_size", rows));
  if (test < 0) test = train < 0 ? std::ceil(rows / 4.0) : std::max(rows - train, 0.0);
  if (train < 0) train = std::max(rows - test, 0.0);
  if (train >= 1 && test >= 1 && train + test <= rows) {
    return {rows, static_cast<int>(train), static_cast<int>(test)};
  }
  throw Error(Error::kInvalidParameter,
              {"classify.error.sizes", {{"train", train}, {"test", test}, {"rows", rows}}});
}

Value train_test_split(const Record& arguments) {
  const SplitSizes sizes = read_sizes(arguments, arguments["X"].matrix().rows);
  const bool shuffle = arguments["shuffle"].flag();
  RandomState random = random_state(arguments);
  if (arguments["stratify"].is_none()) {
    return parts_of(arguments, shuffle ? shuffled_split(sizes, random) : ordered_split(sizes));
  }
  if (!shuffle) throw Error(Error::kInvalidParameter, {"classify.error.unshuffled"});
  const EncodedLabels strata = encode_labels(read_labels(arguments, "stratify", sizes.rows));
  if (std::ranges::min(class_sizes(strata.codes)) < 2 ||
      std::min(sizes.train, sizes.test) < strata.class_count) {
    throw Error(Error::kInvalidParameter,
                {"classify.error.strata", {{"classes", strata.class_count}}});
  }
  return parts_of(arguments, stratified_split(sizes, strata.codes, random));
}

Value fold(const Record& arguments) {
  const int rows = arguments["X"].matrix().rows;
  const int folds = arguments["cv"].integer();
  require_at_most_rows(arguments, "cv", rows);
  const bool stratified = arguments["stratified"].flag() && !arguments["y"].is_none();
  const std::vector<int> fold_of_row =
      stratified ? stratified_folds(encode_labels(read_y(arguments)).codes, folds)
                 : plain_folds(rows, folds);
  return parts_of(arguments, fold_split(fold_of_row, arguments["fold"].integer()));
}

Value summary(const Record& arguments) {
  const FoldSummary folds = summarise_folds(arguments["scores"].matrix());
  return Record{{"means", folds.means},
                {"deviations", folds.deviations},
                {"ranks", folds.ranks},
                {"best", folds.best}};
}

}  // namespace

Function train_test_split_declaration() {
  const Parameters options{
      {.name = "test_size", .types = takes::real | takes::none, .range = above(0)},
      {.name = "train_size", .types = takes::real | takes::none, .range = above(0)},
      {.name = "shuffle", .types = takes::flag, .initial = true},
      {.name = "stratify", .types = takes::labels | takes::none},
      random_state_parameter()};
  const std::string labels = kLabelsType;
  return {{.name = "train_test_split", .parameters = options},
          split_inputs(),
          "{ X_train: Tensor; X_test: Tensor; y_train: " + labels + "; y_test: " + labels + " }",
          train_test_split};
}

Function fold_declaration() {
  const Parameters options{{.name = "cv", .types = takes::integer, .range = at_least(2)},
                           {.name = "fold", .types = takes::integer},
                           {.name = "stratified", .types = takes::flag}};
  return {{.name = "_fold", .parameters = options}, split_inputs(), "", fold};
}

Function summarise_folds_declaration() {
  return {{.name = "_summarise_folds"}, {{.name = "scores", .types = takes::matrix}}, "", summary};
}

}  // namespace cp::inline classify
