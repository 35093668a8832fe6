#include "reduce/manifold/embedding_story.hpp"

#include <cmath>

namespace cp::inline reduce {
namespace {

constexpr double kMostLinks = 16000;

class EmbeddingStory final : public Story {
 public:
  EmbeddingStory(std::shared_ptr<const Matrix> X, std::vector<Tableau> scenes)
      : X_(std::move(X)), scenes_(std::move(scenes)) {}

  int steps() const override { return count(scenes_); }
  Caption caption(int step) const override { return scenes_[step - 1].caption; }

  Frame frame(int step) const override {
    const Tableau& scene = scenes_[step - 1];
    Frame frame{.positions = scene.positions, .figures = scene.figures, .charts = scene.charts};
    frame.marks.highlighted = scene.highlighted;
    const Matrix& places = scene.positions.empty() ? *X_ : scene.positions;
    for (const auto& [ends, style] : scene.links) {
      frame.marks.segments.push_back({.ends = take_rows(places, ends), .style = style});
    }
    return frame;
  }

 private:
  std::shared_ptr<const Matrix> X_;
  std::vector<Tableau> scenes_;
};

}  // namespace

void add_link(std::vector<int>& ends, int row, int other, double links) {
  if (row % static_cast<int>(std::ceil(links / kMostLinks)) != 0) return;
  ends.push_back(row);
  ends.push_back(other);
}

std::vector<int> neighbour_links(const NeighbourTable& table, int ranks) {
  std::vector<int> ends;
  const int n = table.distances.rows;
  for (int i = 0; i < n; ++i) {
    for (int rank = 0; rank < ranks; ++rank) add_link(ends, i, table.row(i, rank), 1.0 * n * ranks);
  }
  return ends;
}

std::vector<Tableau> film_scenes(const Film& film, const char* figure, const char* chart_caption) {
  std::vector<Tableau> scenes;
  Chart chart{.id = "objective", .caption = {chart_caption}, .series = {Series{}}};
  for (const auto& [round, objective, plane] : film.shots()) {
    chart.series[0].x.push_back(round);
    chart.series[0].y.push_back(objective);
    Tableau& scene = scenes.emplace_back();
    scene.caption.message.values = {{"round", round}, {"objective", objective}};
    scene.figures = {{"figure.rounds", round}, {figure, objective}};
    scene.positions = plane;
    scene.charts.push_back(chart);
  }
  return scenes;
}

Tableau& GraphScenes::add(const char* key, int line) {
  scenes.push_back({{{key, values}, line},
                    {{"manifold.figure.links", links}, {"manifold.figure.pieces", pieces}}});
  return scenes.back();
}

void retell(Tableau& scene, const char* key, int line) {
  scene.caption.message.key = key;
  scene.caption.line = line;
}

std::unique_ptr<Story> embedding_story(std::shared_ptr<const Matrix> X,
                                       std::vector<Tableau> scenes) {
  return std::make_unique<EmbeddingStory>(std::move(X), std::move(scenes));
}

}  // namespace cp::inline reduce
