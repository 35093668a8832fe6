#include "classify/labels.hpp"
#include "core/arguments.hpp"

namespace cp {
namespace {

Value label_at(const Value& labels, int i) {
  if (labels.kind() == Value::Kind::integers) return labels.integers()[i];
  return labels.is_array() ? Value(labels.reals()[i]) : labels.list()[i];
}

}  // namespace

Parameters labelled_inputs() {
  return {samples_input(), {.name = "y", .types = takes::labels}};
}

int label_count(const Value& labels) {
  return labels.is_array() ? labels.shape()[0] : count(labels.list());
}

const Value& read_y(const Record& arguments) {
  const Value& y = arguments["y"];
  const int rows = arguments["X"].matrix().rows;
  if (label_count(y) == rows) return y;
  throw Error(Error::kInvalidData,
              {"neighbours.error.labels", {{"labels", label_count(y)}, {"rows", rows}}});
}

double accuracy(const Record& arguments, const Value& predicted) {
  const Value& y = read_y(arguments);
  const int rows = label_count(y);
  const std::vector<double> weights = sample_weights(arguments, rows);
  double right = 0;
  double total = 0;
  for (int i = 0; i < rows; ++i) {
    const double weight = weights.empty() ? 1 : weights[i];
    if (label_at(predicted, i) == label_at(y, i)) right += weight;
    total += weight;
  }
  if (total == 0) throw Error(Error::kInvalidParameter, {"neighbours.error.no_weight"});
  return right / total;
}

}  // namespace cp
