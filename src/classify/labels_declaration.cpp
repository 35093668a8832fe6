#include <cmath>

#include "classify/labels.hpp"
#include "classify/linear_classifier.hpp"

namespace cp::inline classify {
namespace {

struct Compared {
  Value y_true;
  Value y_pred;
};

Value label_at(const Value& labels, int i) {
  if (labels.kind() == Value::Kind::integers) return labels.integers()[i];
  return labels.is_array() ? Value(labels.reals()[i]) : labels.list()[i];
}

// The two may be of different types, so they are compared as values.
double share_equal(const Arguments& arguments, const Value& truth, const Value& predicted) {
  const int rows = label_count(truth);
  std::vector<int> matches(rows);
  for (int i = 0; i < rows; ++i) matches[i] = label_at(truth, i) == label_at(predicted, i) ? 1 : 0;
  const double share =
      share_correct(std::vector<int>(rows, 1), matches, sample_weights(arguments, rows));
  if (std::isnan(share)) throw Error(Error::kInvalidParameter, {"classify.error.no_weight"});
  return share;
}

Value accuracy_score(const Arguments& arguments) {
  const auto given = arguments.read<Compared>();
  const int rows = label_count(given.y_true);
  if (rows == 0) throw Error(Error::kInvalidData, {"error.empty", {{"name", "y_true"}}});
  return share_equal(arguments, given.y_true, checked_labels("y_pred", given.y_pred, rows));
}

}  // namespace

Parameters labelled_inputs() {
  return {samples_input(), parameter("y", &Targets::y, {.types = takes::labels})};
}

int label_count(const Value& labels) {
  return labels.is_array() ? labels.shape()[0] : count(labels.list());
}

Value checked_labels(const char* name, Value labels, int rows) {
  if (label_count(labels) == rows) return labels;
  throw Error(
      Error::kInvalidData,
      {"classify.error.labels", {{"name", name}, {"labels", label_count(labels)}, {"rows", rows}}});
}

Value read_y(const Arguments& arguments) {
  return checked_labels("y", arguments.read<Targets>().y, arguments.X().rows);
}

double accuracy(const Arguments& arguments, const Value& predicted) {
  const Value y = checked_labels("y", arguments.read<Targets>().y, label_count(predicted));
  return share_equal(arguments, y, predicted);
}

Function declare_accuracy_score() {
  return {{.name = "accuracy_score", .parameters = {sample_weight_option()}},
          {parameter("y_true", &Compared::y_true, {.types = takes::labels}),
           parameter("y_pred", &Compared::y_pred, {.types = takes::labels})},
          "number",
          accuracy_score};
}

}  // namespace cp::inline classify
