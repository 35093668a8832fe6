#include <array>
#include <utility>

#include "cluster/hierarchy/agglomerative/graph_linkage.hpp"
#include "cluster/hierarchy/agglomerative/linkage.hpp"
#include "cluster/hierarchy/declarations.hpp"
#include "cluster/hierarchy/stories.hpp"
#include "core/validate.hpp"
#include "spatial/graph_declaration.hpp"
#include "spatial/metric_declaration.hpp"
#include "spatial/search/neighbour_graph.hpp"

namespace cp::inline cluster {
namespace {

// In the order of `Linkage`. Only the function offers the last two.
constexpr std::array kNames{"ward",     "complete", "average", "single",
                            "centroid", "median",   "weighted"};

// A link takes some 150 bytes while the clusters merge.
constexpr int kMostLinks = 10'000'000;

struct Settings {
  Value connectivity;
};

Linkage read_linkage(const Arguments& arguments) {
  const std::string name = arguments.read<LinkageChoice>().name;
  int linkage = 0;
  while (name != kNames[linkage]) ++linkage;
  return static_cast<Linkage>(linkage);
}

MeasuredRows read_rows(const Arguments& arguments, Linkage linkage) {
  const auto choice = arguments.read<MetricChoice>();
  if (uses_centroids(linkage) && metric_of(choice).kind() != Metric::Kind::euclidean) {
    throw Error(Error::kInvalidParameter,
                {"agglomerative.error.metric",
                 {{"linkage", kNames[static_cast<int>(linkage)]}, {"metric", choice.name}}});
  }
  return measured_rows(arguments, arguments.shared_X(), Symmetry::needed);
}

Run link_connected(const MeasuredRows& rows, Linkage linkage, const Value& connectivity,
                   std::vector<Edge>& edges, int& pieces) {
  SparseMatrix graph = read_graph("connectivity", connectivity, rows.points->rows);
  if (count(graph.columns) > kMostLinks) {
    throw Error(Error::kTooLarge,
                {"library.error.links", {{"links", count(graph.columns)}, {"limit", kMostLinks}}});
  }
  co_await connect_graph(*rows.points, rows.metric, graph, pieces);
  co_await link_along_graph(*rows.points, graph, linkage, rows.metric, edges);
}

Run fit(const Arguments& arguments, Model& model) {
  require_one_cut(arguments, arguments.X().rows);
  const Linkage linkage = read_linkage(arguments);
  const MeasuredRows rows = read_rows(arguments, linkage);
  const Value connectivity = arguments.read<Settings>().connectivity;
  std::vector<Edge> edges;
  int pieces = 1;
  if (connectivity.is_none()) {
    co_await link_clusters(*rows.points, linkage, rows.metric, edges);
  } else {
    co_await link_connected(rows, linkage, connectivity, edges, pieces);
  }
  if (pieces > 1) model.warnings.push_back({"agglomerative.warning.pieces", {{"pieces", pieces}}});

  // The order of two children decides the labels. scikit-learn keeps that of its own spanning
  // tree, and leaves the rest to SciPy.
  const Metric::Kind kind = rows.metric.kind();
  const bool lacks_tree = kind == Metric::Kind::cosine || kind == Metric::Kind::correlation ||
                          kind == Metric::Kind::sqeuclidean || kind == Metric::Kind::yule ||
                          kind == Metric::Kind::precomputed;
  std::vector<Merge> merges;
  co_await find_merges(edges, merges);
  if (linkage != Linkage::single || (lacks_tree && connectivity.is_none())) order_children(merges);
  CutTree tree = cut_and_report(std::move(merges), arguments, model, !connectivity.is_none());
  model.attributes.set("n_connected_components_", pieces);
  if (!model.watched) co_return;
  model.story =
      agglomerative_story(rows.points, linkage, rows.metric, std::move(edges), std::move(tree));
}

int max_rows(const Arguments& arguments, int columns) {
  // Along a graph, every linkage takes linear memory.
  const bool is_free = arguments.read<Settings>().connectivity.is_none();
  return most_linkage_rows(is_free ? read_linkage(arguments) : Linkage::ward, columns,
                           kMemoryBudget);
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
  link_clusters(X, linkage, read_rows(arguments, linkage).metric, edges).finish();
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
                          metric_or_table_parameter(),
                          minkowski_p_parameter(),
                          metric_params_parameter(),
                          parameter("connectivity", &Settings::connectivity,
                                    {.types = takes::matrix | takes::graph | takes::none}),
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
  return {.spec = {.name = "linkage",
                   .parameters = {parameter("method", &LinkageChoice::name,
                                            {.initial = "single",
                                             .choices = {kNames.begin(), kNames.end()}}),
                                  metric_parameter(), minkowski_p_parameter(),
                                  metric_params_parameter()}},
          .inputs = {samples_input()},
          .returns = "Tensor",
          .call = linkage_matrix};
}

}  // namespace cp::inline cluster
