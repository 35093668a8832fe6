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

Linkage read_linkage(const Value& name) {
  int linkage = 0;
  while (!name.is(kNames[linkage])) ++linkage;
  return static_cast<Linkage>(linkage);
}

Metric read_linkage_metric(const Record& arguments, Linkage linkage) {
  if (uses_centroids(linkage) && read_metric(arguments).kind() != Metric::Kind::euclidean) {
    throw Error(Error::kInvalidParameter, {"agglomerative.error.metric",
                                           {{"linkage", kNames[static_cast<int>(linkage)]},
                                            {"metric", arguments["metric"]}}});
  }
  return read_metric(arguments, arguments["X"].matrix());
}

Run fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  require_one_cut(arguments, X.rows);
  const Linkage linkage = read_linkage(arguments["linkage"]);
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
  model.story = agglomerative_story(arguments["X"].shared_matrix(), linkage, metric,
                                    std::move(edges), std::move(tree));
}

int max_rows(const Record& arguments, int columns) {
  return most_linkage_rows(read_linkage(arguments["linkage"]), columns, kMemoryBudget);
}

Value linkage_matrix(const Record& given) {
  Record arguments = given;
  if (arguments["metric"].is("cityblock")) arguments.set("metric", "manhattan");
  const Matrix& X = arguments["X"].matrix();
  const Linkage linkage = read_linkage(arguments["method"]);
  if (const int limit = most_linkage_rows(linkage, X.cols, kMemoryBudget); X.rows > limit) {
    throw Error(Error::kTooLarge,
                {"agglomerative.error.too_large",
                 {{"linkage", arguments["method"]}, {"rows", X.rows}, {"limit", limit}}});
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

Estimator agglomerative_declaration() {
  Estimator estimator{
      .spec =
          {.id = "agglomerative",
           .name = "AgglomerativeClustering",
           .parameters = {cut_count_parameter(),
                          {.name = "linkage",
                           .initial = "ward",
                           .choices = {kNames.begin(), kNames.end() - 2},
                           .control = {.place = Control::Place::main}},
                          cut_height_parameter(),
                          metric_parameter(),
                          minkowski_p_parameter(),
                          // The whole tree and its distances are always computed.
                          {.name = "compute_full_tree",
                           .types = takes::flag,
                           .initial = "auto",
                           .choices = {"auto"}},
                          {.name = "compute_distances", .types = takes::flag, .initial = false}},
           .code_lines = 4},
      .outputs = tree_outputs(),
      .fit = fit,
      .max_rows = max_rows,
      .suggest = suggest_cut};
  estimator.outputs.push_back({"n_connected_components_", "number"});
  return estimator;
}

Function linkage_declaration() {
  Parameter metric = metric_parameter();
  metric.choices.emplace_back("cityblock");
  return {.spec = {.name = "linkage",
                   .parameters = {{.name = "method",
                                   .initial = "single",
                                   .choices = {kNames.begin(), kNames.end()}},
                                  metric,
                                  minkowski_p_parameter()}},
          .inputs = {samples_input()},
          .returns = "Tensor",
          .call = linkage_matrix};
}

}  // namespace cp::inline cluster
