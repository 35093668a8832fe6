#include <algorithm>
#include <cmath>

#include "classify/labels.hpp"
#include "classify/splits.hpp"
#include "declaration/labels.hpp"

namespace cp::inline classify {
namespace {

struct Settings {
  std::optional<double> test_size;
  std::optional<double> train_size;
  bool shuffle = false;
  Value stratify;
};

struct Folding {
  int cv = 0;
  int fold = 0;
  bool stratified = false;
};

struct Scores {
  Value scores;
};

Parameters split_inputs() {
  return {samples_input(), parameter("y", &Targets::y, {.types = takes::labels | takes::none})};
}

Record parts_of(const Arguments& arguments, const Split& split) {
  const Matrix& X = arguments.X();
  Record parts{{"X_train", take_rows(X, split.train)}, {"X_test", take_rows(X, split.test)}};
  if (arguments.read<Targets>().y.is_none()) return parts;
  // With every label a class of its own, decoding picks rows.
  const EncodedLabels y{.classes = read_y(arguments)};
  parts.merge({{"y_train", y.decode(split.train)}, {"y_test", y.decode(split.test)}});
  return parts;
}

/// Below 1, a share of the rows. Negative if it is not given.
double size_of(const char* name, std::optional<double> size, int rows) {
  if (!size) return -1;
  const double given = *size;
  if (given < 1) return given * rows;
  if (given == std::floor(given)) return given;
  throw Error(Error::kInvalidParameter,
              {"classify.error.size", {{"name", name}, {"value", given}}});
}

SplitSizes read_sizes(const Settings& settings, int rows) {
  double train = std::floor(size_of("train_size", settings.train_size, rows));
  double test = std::ceil(size_of("test_size", settings.test_size, rows));
  if (test < 0) test = train < 0 ? std::ceil(rows / 4.0) : std::max(rows - train, 0.0);
  if (train < 0) train = std::max(rows - test, 0.0);
  if (train >= 1 && test >= 1 && train + test <= rows) {
    return {rows, static_cast<int>(train), static_cast<int>(test)};
  }
  throw Error(Error::kInvalidParameter,
              {"classify.error.sizes", {{"train", train}, {"test", test}, {"rows", rows}}});
}

Value train_test_split(const Arguments& arguments) {
  const auto settings = arguments.read<Settings>();
  const SplitSizes sizes = read_sizes(settings, arguments.X().rows);
  const bool shuffle = settings.shuffle;
  RandomState random = random_state(arguments);
  if (settings.stratify.is_none()) {
    return parts_of(arguments, shuffle ? shuffled_split(sizes, random) : ordered_split(sizes));
  }
  if (!shuffle) throw Error(Error::kInvalidParameter, {"classify.error.unshuffled"});
  const EncodedLabels strata =
      encode_labels(checked_labels("stratify", settings.stratify, sizes.rows));
  if (std::ranges::min(class_sizes(strata.codes)) < 2 ||
      std::min(sizes.train, sizes.test) < strata.class_count) {
    throw Error(Error::kInvalidParameter,
                {"classify.error.strata", {{"classes", strata.class_count}}});
  }
  return parts_of(arguments, stratified_split(sizes, strata.codes, random));
}

Value fold(const Arguments& arguments) {
  const auto folding = arguments.read<Folding>();
  const int rows = arguments.X().rows;
  const int folds = folding.cv;
  require_at_most_rows("cv", folding.cv, rows);
  const bool stratified = folding.stratified && !arguments.read<Targets>().y.is_none();
  const std::vector<int> fold_of_row =
      stratified ? stratified_folds(encode_labels(read_y(arguments)).codes, folds)
                 : plain_folds(rows, folds);
  return parts_of(arguments, fold_split(fold_of_row, folding.fold));
}

Value summary(const Arguments& arguments) {
  const FoldSummary folds = summarise_folds(arguments.read<Scores>().scores.matrix());
  return Record{{"means", folds.means},
                {"deviations", folds.deviations},
                {"ranks", folds.ranks},
                {"best", folds.best}};
}

}  // namespace

Function declare_train_test_split() {
  const Parameters options{
      parameter("test_size", &Settings::test_size, {.range = above(0)}),
      parameter("train_size", &Settings::train_size, {.range = above(0)}),
      parameter("shuffle", &Settings::shuffle, {.initial = true}),
      parameter("stratify", &Settings::stratify, {.types = takes::labels | takes::none}),
      random_state_parameter()};
  const std::string labels = kLabelsType;
  return {{.name = "train_test_split", .parameters = options},
          split_inputs(),
          "{ X_train: Tensor; X_test: Tensor; y_train: " + labels + "; y_test: " + labels + " }",
          train_test_split};
}

Function declare_fold() {
  const Parameters options{parameter("cv", &Folding::cv, {.range = at_least(2)}),
                           parameter("fold", &Folding::fold),
                           parameter("stratified", &Folding::stratified)};
  return {{.name = "_fold", .parameters = options}, split_inputs(), "", fold};
}

Function declare_summarise_folds() {
  return {{.name = "_summarise_folds"},
          {parameter("scores", &Scores::scores, {.types = takes::matrix})},
          "",
          summary};
}

}  // namespace cp::inline classify
