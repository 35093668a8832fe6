#include <cmath>

#include "classify/declarations.hpp"
#include "classify/labels.hpp"
#include "classify/linear_classifier.hpp"
#include "declaration/arguments.hpp"

namespace cp::inline classify {
namespace {

Value label_at(const Value& labels, int i) {
  if (labels.kind() == Value::Kind::integers) return labels.integers()[i];
  return labels.is_array() ? Value(labels.reals()[i]) : labels.list()[i];
}

// The two may be of different types, so they are compared as values.
double share_equal(const Record& arguments, const Value& truth, const Value& predicted) {
  const int rows = label_count(truth);
  std::vector<int> matches(rows);
  for (int i = 0; i < rows; ++i) matches[i] = label_at(truth, i) == label_at(predicted, i) ? 1 : 0;
  const double share =
      share_correct(std::vector<int>(rows, 1), matches, sample_weights(arguments, rows));
  if (std::isnan(share)) throw Error(Error::kInvalidParameter, {"classify.error.no_weight"});
  return share;
}

Value accuracy_score(const Record& arguments) {
  const int rows = label_count(arguments["y_true"]);
  if (rows == 0) throw Error(Error::kInvalidData, {"error.empty", {{"name", "y_true"}}});
  return share_equal(arguments, arguments["y_true"], read_labels(arguments, "y_pred", rows));
}

}  // namespace

Parameters labelled_inputs() {
  return {samples_input(), {.name = "y", .types = takes::labels}};
}

int label_count(const Value& labels) {
  return labels.is_array() ? labels.shape()[0] : count(labels.list());
}

const Value& read_labels(const Record& arguments, const char* name, int rows) {
  const Value& labels = arguments[name];
  if (label_count(labels) == rows) return labels;
  throw Error(
      Error::kInvalidData,
      {"classify.error.labels", {{"name", name}, {"labels", label_count(labels)}, {"rows", rows}}});
}

const Value& read_y(const Record& arguments) {
  return read_labels(arguments, "y", arguments["X"].matrix().rows);
}

double accuracy(const Record& arguments, const Value& predicted) {
  return share_equal(arguments, read_y(arguments), predicted);
}

Function accuracy_score_declaration() {
  return {{.name = "accuracy_score", .parameters = {sample_weight_option()}},
          {{.name = "y_true", .types = takes::labels}, {.name = "y_pred", .types = takes::labels}},
          "number",
          accuracy_score};
}

}  // namespace cp::inline classify
