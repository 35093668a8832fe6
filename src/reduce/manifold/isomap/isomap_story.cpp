#include <algorithm>

#include "declaration/listed_story.hpp"
#include "reduce/manifold/embedding_story.hpp"
#include "reduce/manifold/isomap/geodesics.hpp"
#include "reduce/manifold/isomap/isomap.hpp"

namespace cp::inline reduce {
namespace {

using Style = Segments::Style;

int furthest_from(const Matrix& geodesics, int row) {
  const double* distances = geodesics.row(row);
  return std::max_element(distances, distances + geodesics.cols) - distances;
}

std::vector<int> graph_links(const SparseMatrix& graph) {
  std::vector<int> ends;
  for (int i = 0; i < graph.size(); ++i) {
    for (int e = graph.starts[i]; e < graph.starts[i + 1]; ++e) {
      if (graph.columns[e] < i) add_link(ends, i, graph.columns[e], count(graph.columns) / 2.0);
    }
  }
  return ends;
}

}  // namespace

std::unique_ptr<Story> isomap_story(std::shared_ptr<const Matrix> X, const IsomapOptions& options,
                                    const IsomapResult& result) {
  const Matrix& geodesics = *result.geodesics;
  const Matrix& embedding = result.scaling.embedding;
  const int from = furthest_from(geodesics, 0);
  const int to = furthest_from(geodesics, from);
  const std::vector<int> next = paths_to(result.graph, from);
  Links path{.style = Style::strong};
  for (int row = to; row != from; row = next[row]) add_link(path.ends, row, next[row], 1);
  Links tree{.style = Style::plain};
  for (int row = 0; row < X->rows; ++row) add_link(tree.ends, row, next[row], X->rows);
  const Links graph{graph_links(result.graph)};

  const int links = count(result.graph.columns) / 2;
  const Record values{
      {"k", options.n_neighbors},
      {"radius", options.radius.value_or(0)},
      {"links", links},
      {"pieces", result.pieces},
      {"from", from},
      {"to", to},
      {"straight", options.metric.distance(X->row(from), X->row(to), X->cols)},
      {"geodesic", geodesics(from, to)},
      {"flat", Metric().distance(embedding.row(from), embedding.row(to), embedding.cols)},
      {"pairs", X->rows * (X->rows - 1.0) / 2},
      {"n", X->rows},
      {"components", embedding.cols}};
  GraphScenes told{values, links, result.pieces};

  const char* linked = result.pieces > 1 ? "isomap.step.joined" : "isomap.step.graph";
  told.add(options.radius ? "isomap.step.radius" : linked, 1).links = {{graph.ends, Style::plain}};
  Tableau& one_path = told.add("isomap.step.path", 2);
  one_path.links = {graph, {{from, to}, Style::dashed}, path};
  one_path.highlighted = {from, to};
  Tableau& all_paths = told.add("isomap.step.paths", 3);
  all_paths.links = {tree, path};
  all_paths.highlighted = {from};
  Tableau& unrolled = told.add("isomap.step.unroll", 4);
  unrolled.positions = first_two_columns(embedding);
  unrolled.links = {graph, path};
  unrolled.highlighted = {from, to};
  told.add("isomap.step.done", 4).positions = first_two_columns(embedding);
  return embedding_story(std::move(X), std::move(told.scenes));
}

}  // namespace cp::inline reduce
