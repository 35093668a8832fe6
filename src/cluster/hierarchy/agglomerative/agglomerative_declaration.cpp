#include <array>
#include <utility>

#include "cluster/hierarchy/agglomerative/linkage.hpp"
#include "cluster/hierarchy/declarations.hpp"
#include "cluster/hierarchy/stories.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline cluster {
namespace {

// In the order of `Linkage`. Only the function offers the last two.
constexpr std::array kNames{"ward",     "complete", "average", "single",
                            "centroid", "median",   "weighted"};

Linkage read_linkage(const Arguments& arguments) {
  const std::string name = arguments.read<LinkageChoice>().name;
  int linkage = 0;
  while (name != kNames[linkage]) ++linkage;
  return static_cast<Linkage>(linkage);
}

Metric read_linkage_metric(const Arguments& arguments, Linkage linkage) {
  const auto choice = arguments.read<MetricChoice>();
  // SciPy's name for it, which only the function takes.
  const Metric metric =
      choice.name == "cityblock" ? Metric(Metric::Kind::manhattan) : metric_of(choice);
  if (uses_centroids(linkage) && metric.kind() != Metric::Kind::euclidean) {
    throw Error(Error::kInvalidParameter,
                {"agglomerative.error.metric",
                 {{"linkage", kNames[static_cast<int>(linkage)]}, {"metric", choice.name}}});
  }
  require_measurable(metric, arguments.X());
  return metric;
}

Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  require_one_cut(arguments, X.rows);
  const Linkage linkage = read_linkage(arguments);
  const Metric metric = read_linkage_metric(arguments, linkage);
  std::vector<Edge> edges;
  co_await link_clusters(X, linkage, metric, edges);

  // The order of two children decides the labels. scikit-learn keeps that of its own spanning
  // tree, which it has for every metric but cosine.
  std::vector<Merge> merges;
  co_await find_merges(edges, merges);
  if (linkage != Linkage::single || metric.kind() == Metric::Kind::cosine) order_children(merges);
  CutTree tree = cut_and_report(std::move(merges), arguments, model);
  model.attributes.set("n_connected_components_", 1);
  if (!model.watched) co_return;
  model.story =
      agglomerative_story(arguments.shared_X(), linkage, metric, std::move(edges), std::move(tree));
}

int max_rows(const Arguments& arguments, int columns) {
  return most_linkage_rows(read_linkage(arguments), columns, kMemoryBudget);
}

Value linkage_matrix(const Arguments& arguments) {
  const Matrix& X = arguments.X();
  const Linkage linkage = read_linkage(arguments);
  if (const int limit = most_linkage_rows(linkage, X.cols, kMemoryBudget); X.rows > limit) {
    throw Error(
        Error::kTooLarge,
        {"agglomerative.error.too_large",
         {{"linkage", kNames[static_cast<int>(linkage)]}, {"rows", X.rows}, {"limit", limit}}});
  }
  std::vector<Edge> edges;
  link_clusters(X, linkage, read_linkage_metric(arguments, linkage), edges).finish();
  std::vector<Merge> merges = merges_of(edges);
  order_children(merges);
  Matrix Z(0, 4);
  for (const auto [left, right, height, size] : merges) {
    const double row[] = {1.0 * left, 1.0 * right, height, 1.0 * size};
    Z.append_row(row);
  }
  return Z;
}

}  // namespace

Estimator declare_agglomerative() {
  Estimator estimator{
      .spec =
          {.id = "agglomerative",
           .name = "AgglomerativeClustering",
           .parameters = {cut_count_parameter(),
                          parameter("linkage", &LinkageChoice::name,
                                    {.initial = "ward",
                                     .choices = {kNames.begin(), kNames.end() - 2},
                                     .control = {.place = Control::Place::main}}),
                          cut_height_parameter(),
                          metric_parameter(),
                          minkowski_p_parameter(),
                          // The whole tree and its distances are always computed.
                          {.name = "compute_full_tree",
                           .types = takes::flag,
                           .initial = "auto",
                           .choices = {"auto"}},
                          {.name = "compute_distances", .types = takes::flag, .initial = false}},
           .code_lines = 4,
           .idea = "hierarchy",
           .best_data = "blobs",
           .contrast = 4},
      .outputs = tree_outputs(),
      .fit = fit,
      .max_rows = max_rows,
      .suggest = suggest_cut,
      .capabilities = has::linkage,
      .sklearn = {.module = "cluster", .extensions = {{"linkage", "centroid"}, {"p", {}}}}};
  estimator.outputs.push_back({"n_connected_components_", "number"});
  return estimator;
}

Function declare_linkage() {
  Parameter metric = metric_parameter();
  metric.choices.emplace_back("cityblock");
  return {.spec = {.name = "linkage",
                   .parameters = {parameter("method", &LinkageChoice::name,
                                            {.initial = "single",
                                             .choices = {kNames.begin(), kNames.end()}}),
                                  metric, minkowski_p_parameter()}},
          .inputs = {samples_input()},
          .returns = "Tensor",
          .call = linkage_matrix};
}

}  // namespace cp::inline cluster
