#include "classify/declarations.hpp"
#include "classify/labels.hpp"
#include "classify/neighbour_vote.hpp"
#include "declaration/labels.hpp"
#include "declaration/result_size.hpp"
#include "spatial/neighbours_declaration.hpp"

namespace cp::inline classify {
namespace {

constexpr Attribute<std::vector<int>> kCodes{"_y"};

struct Settings {
  std::string weights;
};

Run fit(const Arguments& arguments, Model& model) {
  EncodedLabels y = encode_labels(read_y(arguments));
  remember_samples(arguments, model);
  model.set(kClasses, y.classes);
  model.set(kCodes, std::move(y.codes));
  co_return;
}

NeighbourTable find_neighbours(const Arguments& arguments, Model& model) {
  return fitted_neighbours(arguments, arguments.read<NeighbourCount>().n_neighbors, model);
}

Voters voters_of(const Arguments& arguments, const Model& model) {
  return {model[kCodes], label_count(model[kClasses]),
          arguments.read<Settings>().weights == "distance"};
}

Value predict(const Arguments& arguments, Model& model) {
  return EncodedLabels{.classes = model[kClasses]}.decode(
      vote_winners(find_neighbours(arguments, model), voters_of(arguments, model)));
}

Value predict_proba(const Arguments& arguments, Model& model) {
  const NeighbourTable neighbours = find_neighbours(arguments, model);
  const Voters voters = voters_of(arguments, model);
  require_cells(neighbours.distances.rows, voters.class_count);
  return vote_shares(neighbours, voters);
}

Value score(const Arguments& arguments, Model& model) {
  return accuracy(arguments, predict(arguments, model));
}

}  // namespace

Estimator declare_k_neighbors_classifier() {
  Estimator estimator =
      neighbours_estimator("KNeighborsClassifier",
                           parameter("weights", &Settings::weights,
                                     {.initial = "uniform", .choices = {"uniform", "distance"}}));
  const Parameters labelled = labelled_inputs();
  estimator.fit_signature = {labelled};
  estimator.outputs.push_back({"classes_", kLabelsType});
  estimator.methods.push_back({"predict", {{queries_input()}, {}, kLabelsType}, predict});
  estimator.methods.push_back({"predict_proba", {{queries_input()}, {}, "Tensor"}, predict_proba});
  estimator.methods.push_back(
      {"score", {{queries_input(), labelled.back()}, {sample_weight_option()}, "number"}, score});
  estimator.fit = fit;
  return estimator;
}

}  // namespace cp::inline classify
