#include "classify/declarations.hpp"
#include "classify/neighbour_vote.hpp"
#include "core/arguments.hpp"

namespace cp {
namespace {

int label_count(const Value& labels) {
  return labels.is_array() ? labels.shape()[0] : count(labels.list());
}

Value label_at(const Value& labels, int i) {
  if (labels.kind() == Value::Kind::integers) return labels.integers()[i];
  return labels.is_array() ? Value(labels.reals()[i]) : labels.list()[i];
}

const Value& read_y(const Record& arguments, int rows) {
  const Value& y = arguments["y"];
  if (label_count(y) == rows) return y;
  throw Error(Error::kInvalidData,
              {"neighbours.error.labels", {{"labels", label_count(y)}, {"rows", rows}}});
}

Run fit(const Record& arguments, Model& model) {
  EncodedLabels y = encode_labels(read_y(arguments, arguments["X"].matrix().rows));
  remember_samples(arguments, model);
  model.attributes.set("classes_", y.classes);
  model.attributes.set("_y", std::move(y.codes));
  co_return;
}

Voters voters_of(const Record& arguments, const Model& model) {
  return {model.attributes["_y"].integers(), label_count(model.attributes["classes_"]),
          arguments["weights"].is("distance")};
}

Value predict(const Record& arguments, Model& model) {
  return EncodedLabels{.classes = model.attributes["classes_"]}.decode(
      vote_winners(find_neighbours(arguments, model), voters_of(arguments, model)));
}

Value predict_proba(const Record& arguments, Model& model) {
  const NeighbourTable neighbours = find_neighbours(arguments, model);
  const Voters voters = voters_of(arguments, model);
  require_answer_fits(1.0 * neighbours.distances.rows * voters.class_count);
  return vote_shares(neighbours, voters);
}

Value score(const Record& arguments, Model& model) {
  const int rows = arguments["X"].matrix().rows;
  const Value& y = read_y(arguments, rows);
  const std::vector<double> weights = sample_weights(arguments, rows);
  const Value predicted = predict(arguments, model);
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

}  // namespace

Estimator k_neighbors_classifier_estimator() {
  Estimator estimator = neighbours_estimator(
      "KNeighborsClassifier",
      {.name = "weights", .initial = "uniform", .choices = {"uniform", "distance"}});
  const Parameters labelled{samples_input(), {.name = "y", .types = takes::labels}};
  const char* labels_type = "Int32Array | Float64Array | string[]";
  estimator.fit_signature = {labelled};
  estimator.outputs.push_back({"classes_", labels_type});
  estimator.methods.push_back({"predict", {{queries_input()}, {}, labels_type}, predict});
  estimator.methods.push_back({"predict_proba", {{queries_input()}, {}, "Tensor"}, predict_proba});
  estimator.methods.push_back({"score", {labelled, {sample_weight_option()}, "number"}, score});
  estimator.fit = fit;
  return estimator;
}

}  // namespace cp
