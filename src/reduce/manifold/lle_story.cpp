#include <algorithm>

#include "declaration/listed_story.hpp"
#include "reduce/manifold/embedding_story.hpp"
#include "reduce/manifold/lle.hpp"

namespace cp::inline reduce {

std::unique_ptr<Story> lle_story(std::shared_ptr<const Matrix> X, const LleResult& result) {
  constexpr int kExample = 0;
  const int k = result.weights.cols;
  const Links graph{neighbour_links(result.neighbours, k)};
  Links star{.style = Segments::Style::strong};
  for (int rank = 0; rank < k; ++rank) {
    add_link(star.ends, kExample, result.neighbours.row(kExample, rank), 1);
  }
  const double* weights = result.weights.row(kExample);
  const auto [least, most] = std::minmax_element(weights, weights + k);

  const int links = X->rows * k;
  const Record values{{"k", k},
                      {"links", links},
                      {"row", kExample},
                      {"least", *least},
                      {"most", *most},
                      {"n", X->rows},
                      {"components", result.embedding.cols},
                      {"error", result.error}};
  GraphScenes told{values, links, result.pieces};

  told.add("lle.step.graph", 1).links = {{graph.ends, Segments::Style::plain}};
  Tableau& example = told.add("lle.step.weights", 2);
  example.links = {graph, star};
  example.highlighted = {kExample};
  told.add("lle.step.keep", 3).links = {graph};
  Tableau& unrolled = told.add("lle.step.unroll", 4);
  unrolled.positions = first_two_columns(result.embedding);
  unrolled.links = {graph, star};
  unrolled.highlighted = {kExample};
  Tableau& done = told.add("lle.step.done", 4);
  done.positions = first_two_columns(result.embedding);
  done.figures.push_back({"lle.figure.error", result.error});
  return embedding_story(std::move(X), std::move(told.scenes));
}

}  // namespace cp::inline reduce
