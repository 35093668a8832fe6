#include "cluster/centroid/bisecting.hpp"
#include "cluster/centroid/declarations.hpp"
#include "declaration/run_hints.hpp"
#include "spatial/distance.hpp"

namespace cp::inline cluster {
namespace {

constexpr Attribute<Matrix> kNodeCentres{"_node_centres"};
constexpr Attribute<std::vector<int>> kBranches{"_branches"};

Run fit(const Arguments& arguments, Model& model) {
  auto options = arguments.read<BisectingOptions>();
  options.kmeans = read_kmeans_options(arguments);
  RandomState random = random_state(arguments);
  BisectingResult result;
  co_await bisecting_kmeans(arguments.X(), options, random, result);

  warn_of_empty_clusters(result.labels, options.kmeans.n_clusters, model);
  if (!result.converged) warn_of_max_iter(options.kmeans.max_iter, model);
  // For each node its left child, or minus the label of a leaf.
  std::vector<int> branches;
  branches.reserve(result.nodes.size());
  for (const auto& node : result.nodes) branches.push_back(node.left > 0 ? node.left : -node.label);
  model.attributes = {kCentres(take_rows(result.node_centres, result.leaves)),
                      kLabels(result.labels), kInertia(result.inertia),
                      kNodeCentres(result.node_centres), kBranches(std::move(branches))};
  if (model.watched) model.story = bisecting_story(std::move(result), options.by_size);
}

// Goes down the tree, as the fitted rows did, so it need not end at the nearest centre.
Value predict(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  const Matrix& centres = model[kNodeCentres];
  const std::vector<int>& branches = model[kBranches];
  std::vector<int> labels(X.rows);
  for (int i = 0; i < X.rows; ++i) {
    const auto distance = [&](int node) {
      return squared_distance(X.row(i), centres.row(node), X.cols);
    };
    int branch = branches[0];
    while (branch > 0)
      branch = branches[distance(branch + 1) < distance(branch) ? branch + 1 : branch];
    labels[i] = -branch;
  }
  return labels;
}

}  // namespace

Estimator declare_bisecting_kmeans() {
  Method descend = predict_method();
  descend.call = predict;
  // It is in squared data units here, so no one value would suit every scale.
  Parameter tol = tol_parameter(1e-4);
  tol.control = {};
  tol.playground = 0;
  return {.spec = {.id = "bisecting-kmeans",
                   .name = "BisectingKMeans",
                   .parameters = {n_clusters_parameter(), init_parameter("random", false),
                                  n_init_parameter(1), random_state_parameter(),
                                  max_iter_parameter(300), verbose_parameter(), tol,
                                  copy_x_parameter(), algorithm_parameter(),
                                  parameter("bisecting_strategy", &BisectingOptions::by_size,
                                            {.initial = "biggest_inertia",
                                             .choices = {"biggest_inertia", "largest_cluster"},
                                             .control = {.place = Control::Place::main}})},
                   .code_lines = 4,
                   .idea = "centres",
                   .best_data = "shoppers"},
          .fit_signature = weighted_signature(),
          .outputs = centre_outputs({}),
          .methods = {descend, transform_method(), score_method()},
          .fit = fit,
          .max_rows = kmeans_max_rows,
          .suggest = suggest_clusters,
          .objective = {"kmeans.figure.inertia"},
          .sklearn = {.module = "cluster"}};
}

}  // namespace cp::inline cluster
