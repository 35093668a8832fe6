#include "cluster/centroid/centre_story.hpp"
#include "cluster/centroid/kmedoids.hpp"

namespace cp::inline cluster {
namespace {

enum Line : std::uint8_t { kSeedLine = 1, kAssignLine, kSwapLine, kStopLine };

// One step for each starting medoid, the first assignment, each swap, and the result.
class KMedoidsStory final : public Story {
 public:
  KMedoidsStory(std::shared_ptr<const Matrix> X, KMedoidsOptions options, KMedoidsResult result)
      : X_(std::move(X)), options_(options), result_(std::move(result)) {}

  int steps() const override { return options_.n_clusters + count(result_.swaps) + 2; }

  Caption caption(int step) const override {
    constexpr const char* kStarts[] = {"kmedoids.step.seed_far", "kmedoids.step.seed_random",
                                       "kmedoids.step.seed_build"};
    const int made = swaps_made(step);
    if (made < 0) {
      const bool first_draw = step == 1 && options_.start == KMedoidsOptions::Start::plus_plus;
      return {{kStarts[first_draw ? 1 : static_cast<int>(options_.start)],
               {{"cluster", step - 1}, {"row", result_.seeds[step - 1]}}},
              kSeedLine};
    }
    Record values{{"cost", cost_after(made)}, {"k", options_.n_clusters}, {"swaps", made}};
    if (step == steps()) {
      return {{result_.converged ? "kmedoids.step.done" : "kmedoids.step.max_iter", values},
              kStopLine};
    }
    if (made == 0) return {{"kmedoids.step.assign", values}, kAssignLine};
    const KMedoidsResult::Swap& swap = result_.swaps[made - 1];
    values.merge({{"cluster", swap.cluster},
                  {"row", swap.row},
                  {"old", medoids_after(made - 1)[swap.cluster]},
                  {"saving", cost_after(made - 1) - swap.cost}});
    return {{"kmedoids.step.swap", values}, kSwapLine};
  }

  Frame frame(int step) const override {
    const int made = swaps_made(step);
    const Matrix medoids = take_rows(*X_, medoids_after(made));
    Frame frame{.marks = centre_marks(medoids, std::min(step, medoids.rows))};
    frame.figures = {{"figure.clusters", count(frame.marks.centres)},
                     {"kmedoids.figure.swaps", std::max(made, 0)}};
    if (made < 0) {
      frame.marks.highlighted = {result_.seeds[step - 1]};
      return frame;
    }
    const bool done = step == steps();
    frame.labels = done ? result_.labels : nearest_medoids(*X_, medoids, options_.metric);
    frame.figures.push_back({"kmedoids.figure.cost", cost_after(made)});
    // The regions that the plot shades are those of straight-line distance.
    frame.marks.regions = options_.metric.kind() == Metric::Kind::euclidean;
    frame.marks.trails = trails(made);
    if (done) return frame;
    if (made < count(result_.swaps))
      mark_destinations(frame.marks, take_rows(*X_, medoids_after(made + 1)));
    frame.marks.segments.push_back(spokes(*X_, frame.labels, medoids));
    if (made > 0) frame.marks.highlighted = {result_.swaps[made - 1].row};
    return frame;
  }

  std::optional<Insight> inspect(int row) const override {
    const int cluster = result_.labels[row];
    const int medoid = result_.medoids[cluster];
    const double distance = options_.metric.distance(X_->row(row), X_->row(medoid), X_->cols);
    Segments line{.style = Segments::Style::strong};
    add_segment(line, *X_, row, *X_, medoid, cluster);
    return Insight{
        {row == medoid ? "kmedoids.inspect.medoid" : "kmedoids.inspect.member",
         {{"row", row}, {"cluster", cluster}, {"medoid", medoid}, {"distance", distance}}},
        {.segments = {line}}};
  }

 private:
  // Negative while the medoids are being chosen.
  int swaps_made(int step) const { return std::min(step, steps() - 1) - options_.n_clusters - 1; }
  double cost_after(int made) const {
    return made > 0 ? result_.swaps[made - 1].cost : result_.seed_cost;
  }

  std::vector<int> medoids_after(int made) const {
    std::vector<int> rows = result_.seeds;
    for (int s = 0; s < made; ++s) rows[result_.swaps[s].cluster] = result_.swaps[s].row;
    return rows;
  }

  std::vector<Trail> trails(int made) const {
    std::vector<Trail> trails;
    for (int c = 0; c < std::min(options_.n_clusters, kMostTrails); ++c) {
      std::vector<int> rows{result_.seeds[c]};
      for (int s = 0; s < made; ++s) {
        if (result_.swaps[s].cluster == c) rows.push_back(result_.swaps[s].row);
      }
      if (count(rows) > 1) trails.push_back({.places = take_rows(*X_, rows), .label = c, .key = c});
    }
    return trails;
  }

  std::shared_ptr<const Matrix> X_;
  KMedoidsOptions options_;
  KMedoidsResult result_;
};

}  // namespace

std::unique_ptr<Story> kmedoids_story(std::shared_ptr<const Matrix> X, KMedoidsOptions options,
                                      KMedoidsResult result) {
  return std::make_unique<KMedoidsStory>(std::move(X), options, std::move(result));
}

}  // namespace cp::inline cluster
