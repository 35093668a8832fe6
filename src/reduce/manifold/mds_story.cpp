#include "reduce/manifold/embedding_story.hpp"
#include "reduce/manifold/mds.hpp"

namespace cp::inline reduce {

std::unique_ptr<Story> mds_story(std::shared_ptr<const Matrix> X, const MdsOptions& options,
                                 const MdsResult& result) {
  std::vector<Tableau> scenes = film_scenes(result.film, "mds.figure.stress", "mds.chart");
  for (Tableau& scene : scenes) retell(scene, "mds.step.move", 3);
  const char* start = options.classical_start ? "mds.step.classical" : "mds.step.random";
  retell(scenes.front(), options.start.empty() ? start : "mds.step.given", 2);
  retell(scenes.back(), result.converged ? "mds.step.done" : "mds.step.stopped", 4);

  constexpr int kExample = 0;
  const double pairs = X->rows * (X->rows - 1.0) / 2;
  Tableau measuring{.caption = {{"mds.step.measure", {{"pairs", pairs}, {"row", kExample}}}, 1},
                    .figures = {{"figure.rounds", 0}, {"mds.figure.pairs", pairs}},
                    .links = {Links{}},
                    .highlighted = {kExample}};
  for (int row = 1; row < X->rows; ++row) add_link(measuring.links[0].ends, row, kExample, X->rows);
  scenes.insert(scenes.begin(), std::move(measuring));
  return embedding_story(std::move(X), std::move(scenes));
}

}  // namespace cp::inline reduce
