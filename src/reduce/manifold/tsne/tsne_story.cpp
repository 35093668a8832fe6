#include <algorithm>

#include "reduce/manifold/embedding_story.hpp"
#include "reduce/manifold/tsne/tsne.hpp"

namespace cp::inline reduce {

std::unique_ptr<Story> tsne_story(std::shared_ptr<const Matrix> X, const TsneOptions& options,
                                  const char* start_text, const TsneResult& result) {
  std::vector<Tableau> scenes = film_scenes(result.film, "tsne.figure.divergence", "tsne.chart");
  for (Tableau& scene : scenes) {
    Record& values = scene.caption.message.values;
    values.set("exaggeration", options.early_exaggeration);
    const bool early = values["round"].integer() <= result.exaggerated_rounds;
    retell(scene, early ? "tsne.step.gather" : "tsne.step.spread", early ? 3 : 4);
  }
  retell(scenes.front(), start_text, 2);
  retell(scenes.back(), "tsne.step.done", 5);

  const int k = result.neighbours.distances.cols;
  const int drawn = std::min(k, 5);
  const Record values{{"k", k}, {"perplexity", options.perplexity}, {"drawn", drawn}};
  scenes.insert(scenes.begin(),
                {.caption = {{"tsne.step.affinities", values}, 1},
                 .figures = {{"figure.rounds", 0}, {"manifold.figure.links", 1.0 * X->rows * k}},
                 .links = {{neighbour_links(result.neighbours, drawn), Segments::Style::plain}}});
  return embedding_story(std::move(X), std::move(scenes));
}

}  // namespace cp::inline reduce
