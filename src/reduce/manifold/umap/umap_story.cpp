#include <algorithm>
#include <cmath>
#include <iterator>

#include "reduce/manifold/embedding_story.hpp"
#include "reduce/manifold/umap/umap.hpp"

namespace cp::inline reduce {
namespace {

using Style = Segments::Style;

/// A link of this weight or more is drawn as a heavy one.
constexpr double kHeavy = 0.5;
/// Lines that cross the whole layout would hide its points, so fewer are drawn there.
constexpr double kSparserInLayout = 6;

/// The heavy links, or the others. `crowding` thins them out as if there were so many times more.
std::vector<int> links_of(const SparseMatrix& graph, bool heavy, double crowding) {
  std::vector<int> ends;
  for (int i = 0; i < graph.size(); ++i) {
    for (int e = graph.starts[i]; e < graph.starts[i + 1]; ++e) {
      if (graph.columns[e] < i && (graph.values[e] >= kHeavy) == heavy)
        add_link(ends, i, graph.columns[e], crowding * count(graph.columns) / 2);
    }
  }
  return ends;
}

const char* start_text(UmapOptions::Start start) {
  constexpr const char* kTexts[] = {"umap.step.spectral", "umap.step.pca", "umap.step.random",
                                    "umap.step.given"};
  return kTexts[static_cast<int>(start)];
}

/// The row whose neighbours reach furthest, so that its links are easy to see.
int loneliest_row(const Matrix& distances) {
  const int last = distances.cols - 1;
  int found = 0;
  for (int i = 1; i < distances.rows; ++i) {
    if (distances(i, last) > distances(found, last)) found = i;
  }
  return found;
}

/// One point's links, and a chart of their weights against their lengths.
void show_example(const UmapOptions& options, const UmapResult& result, Tableau& scene) {
  const NeighbourTable& neighbours = result.neighbours;
  const int row = loneliest_row(neighbours.distances);
  Links heavy{.style = Style::strong};
  Links light{.style = Style::dashed};
  Series weights{.style = Series::Style::marked};
  for (int rank = 0; rank < neighbours.distances.cols; ++rank) {
    const double distance = neighbours.distances(row, rank);
    const double weight = distance < options.graph.disconnection_distance
                              ? result.graph.scales[row].weight(distance)
                              : 0;
    add_link((weight >= kHeavy ? heavy : light).ends, row, neighbours.row(row, rank), 1);
    weights.x.push_back(distance);
    weights.y.push_back(weight);
    weights.rows.push_back(neighbours.row(row, rank));
  }
  scene.caption.message.values.merge({{"row", row},
                                      {"nearest", weights.x.front()},
                                      {"furthest", weights.x.back()},
                                      {"most", weights.y.front()},
                                      {"least", weights.y.back()}});
  scene.links = {light, heavy};
  scene.highlighted = {row};
  scene.charts = {
      {.id = "neighbour-weights", .caption = {"umap.figure.weights_chart"}, .series = {weights}}};
}

}  // namespace

std::unique_ptr<Story> umap_story(std::shared_ptr<const Matrix> X, const UmapOptions& options,
                                  const UmapResult& result) {
  const SparseMatrix& graph = result.graph.weights;
  const int k = result.neighbours.distances.cols;
  const int links = count(graph.columns) / 2;
  const Record values{
      {"k", k}, {"links", links}, {"pieces", result.pieces}, {"recall", 100 * result.recall}};
  GraphScenes told{values, links, result.pieces};
  told.add(result.approximate ? "umap.step.approximate" : "umap.step.neighbours", 1).links = {
      {neighbour_links(result.neighbours, k), Style::plain}};
  show_example(options, result, told.add("umap.step.weights", 2));
  told.add("umap.step.graph", 3).links = {{links_of(graph, false, 1), Style::faint},
                                          {links_of(graph, true, 1), Style::plain}};

  std::vector<Tableau> layouts =
      film_scenes(result.film, "umap.figure.entropy", "umap.figure.entropy_chart");
  // With no epochs, the start is also the result.
  if (count(layouts) == 1) layouts.push_back(Tableau(layouts.front()));
  const Links heavy{links_of(graph, true, kSparserInLayout), Style::plain};
  for (Tableau& scene : layouts) {
    Record& said = scene.caption.message.values;
    const double left = 1 - scene.figures[0].value.number() / std::max(options.descent.n_epochs, 1);
    said.set("step", std::round(100 * left));
    retell(scene, "umap.step.epoch", 5);
    scene.links = {heavy};
  }
  retell(layouts.front(), start_text(options.start), 4);
  retell(layouts.back(), "umap.step.done", 6);
  layouts.back().links.clear();
  std::ranges::move(layouts, std::back_inserter(told.scenes));
  return embedding_story(std::move(X), std::move(told.scenes));
}

}  // namespace cp::inline reduce
