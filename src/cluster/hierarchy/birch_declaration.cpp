#include <algorithm>
#include <numeric>
#include <utility>

#include "cluster/centroid/kmeans/assigner.hpp"
#include "cluster/hierarchy/declarations.hpp"
#include "cluster/hierarchy/exact_origin.hpp"
#include "cluster/hierarchy/stories.hpp"
#include "core/rounding.hpp"
#include "declaration/result_size.hpp"
#include "spatial/nearest_centre.hpp"
#include "spatial/neighbours_declaration.hpp"
#include "spatial/point_columns.hpp"
#include "spatial/search/neighbours.hpp"

namespace cp::inline cluster {
namespace {

constexpr Attribute<Matrix> kSubclusterCentres{"subcluster_centers_"};
constexpr Attribute<std::vector<int>> kSubclusterLabels{"subcluster_labels_"};

struct Settings {
  std::optional<int> n_clusters;
};

// Up to about this many subclusters for each column, trying them all is quicker than a k-d tree.
constexpr int kMostScannedPerColumn = 100;
// In few columns, it pays sooner to put the rows in a tree and rule out centres box by box.
constexpr int kMostFilteredColumns = 3;
constexpr int kMostUnfiltered = 80;

Run label_rows(const Matrix& X, const Model& model, std::vector<int>& labels) {
  const Matrix& centres = model[kSubclusterCentres];
  if (X.cols <= kMostFilteredColumns && centres.rows > kMostUnfiltered) {
    const auto assigner = filtering_assigner(X, {});
    assigner->restart(centres.rows);
    co_await assigner->assign(centres);
    labels = assigner->row_labels();
  } else if (centres.rows <= kMostScannedPerColumn * X.cols) {
    co_await find_nearest_centres(X, centres, labels);
  } else {
    NeighbourIndex index;
    co_await index.build(centres);
    NeighbourTable nearest;
    co_await index.nearest_to_each(X, 1, nearest);
    labels = std::move(nearest.rows);
  }
  const std::vector<int>& groups = model[kSubclusterLabels];
  for (int& label : labels) label = groups[label];
}

Run group_subclusters(const Matrix& centres, std::optional<int> wanted, Model& model,
                      std::vector<int>& groups) {
  groups.resize(centres.rows);
  std::iota(groups.begin(), groups.end(), 0);
  if (!wanted) co_return;
  if (centres.rows < *wanted) {
    model.warnings.push_back(
        {"birch.warning.few", {{"subclusters", centres.rows}, {"clusters", *wanted}}});
    co_return;
  }
  std::vector<Edge> edges;
  co_await link_clusters(centres, Linkage::ward, {}, edges);
  std::vector<Merge> merges = merges_of(edges);
  order_children(merges);
  groups = cut_labels(merges, *wanted);
}

// Goes on from the model's tree if it has one, which serves `partial_fit` too.
Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  const auto options = arguments.read<FeatureTree::Options>();
  FeatureTree tree = model.attributes.has("_nodes") ? FeatureTree(options, model.attributes)
                                                    : FeatureTree(options, exact_origin(X));
  std::vector<Insertion> insertions;
  co_await tree.insert_rows(X, model.watched ? &insertions : nullptr);

  Matrix centres = tree.subclusters().centres;
  std::vector<int> groups;
  model.warnings.clear();
  co_await group_subclusters(centres, arguments.read<Settings>().n_clusters, model, groups);
  model.attributes = tree.saved();
  model.set(kSubclusterCentres, std::move(centres));
  model.set(kSubclusterLabels, groups);

  std::vector<int> labels;
  co_await label_rows(X, model, labels);
  model.set(kLabels, labels);
  if (!model.watched) co_return;
  model.story = birch_story(arguments.shared_X(), tree, std::move(insertions), std::move(groups),
                            std::move(labels));
}

// Without `X`, it only groups the subclusters anew.
Value partial_fit(const Arguments& arguments, Model& model) {
  model.watched = false;
  if (arguments.samples().is_array()) {
    fit(arguments, model).finish();
    return {};
  }
  std::vector<int> groups;
  group_subclusters(model[kSubclusterCentres], arguments.read<Settings>().n_clusters, model, groups)
      .finish();
  model.set(kSubclusterLabels, groups);
  return {};
}

Value predict(const Arguments& arguments, Model& model) {
  std::vector<int> labels;
  label_rows(arguments.X(), model, labels).finish();
  return labels;
}

Value transform(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  const Matrix& centres = model[kSubclusterCentres];
  require_cells(X.rows, centres.rows);
  return cross_distances(X, centres);
}

// Every row may become a subcluster, which is kept twice and then linked.
int max_rows(const Arguments& /*arguments*/, int columns) {
  return most_linkage_rows(Linkage::ward, columns, kMemoryBudget / 2);
}

// A few dozen subclusters: enough to follow the shapes, and few enough to watch.
Record suggest(const Arguments& arguments, const Record& /*chosen*/) {
  const Matrix& X = arguments.X();
  const auto [low, high] = bounds_of(X);
  const double diagonal = Metric().distance(low.data(), high.data(), X.cols);
  return {{"threshold", diagonal > 0 ? round_to_digits(0.03 * diagonal, 2) : 0.5},
          {"n_clusters", std::min(3, X.rows)}};
}

}  // namespace

Estimator declare_birch() {
  const Parameters parameters{
      parameter("threshold", &FeatureTree::Options::threshold,
                {.initial = 0.5,
                 .range = above(0),
                 .control = {.place = Control::Place::main,
                             .low = 0.005,
                             .high = 0.5,
                             .logarithmic = true,
                             .unit = Control::Unit::span}}),
      parameter("n_clusters", &Settings::n_clusters,
                {.initial = 3,
                 .range = at_least(1),
                 .control = {.place = Control::Place::main, .low = 1, .high = 12},
                 .counts = true}),
      // A split compares all pairs in a node without a pause, hence the upper limit.
      parameter("branching_factor", &FeatureTree::Options::branching_factor,
                {.initial = 50,
                 .range = between(2, 10000),
                 .control = {.place = Control::Place::more, .low = 2, .high = 100}}),
      {.name = "compute_labels", .types = takes::flag, .initial = true}};
  return {.spec = {.id = "birch",
                   .name = "Birch",
                   .parameters = parameters,
                   .code_lines = 6,
                   .idea = "hierarchy",
                   .best_data = "blobs"},
          .outputs = {kLabels, kSubclusterCentres, kSubclusterLabels},
          .methods = {{"predict", {{samples_input()}, {}, "Int32Array"}, predict},
                      {"transform", {{samples_input()}, {}, "Tensor"}, transform},
                      {"partial_fit", {{queries_input()}}, partial_fit, true}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest,
          .sklearn = {.module = "cluster"}};
}

}  // namespace cp::inline cluster
