#include <algorithm>
#include <cmath>
#include <numeric>

#include "cluster/centroid/centre_story.hpp"
#include "cluster/centroid/kmeans/assigner.hpp"
#include "cluster/centroid/kmeans/kmeans.hpp"
#include "spatial/nearest_centre.hpp"

namespace cp::inline cluster {
namespace {

enum Line : std::uint8_t { kSeedLine = 1, kAssignLine, kUpdateLine, kStopLine };

// After the seeds, step 2p assigns the points to the centres of `path[p]`, and step 2p + 1 moves
// the centres to `path[p + 1]`. The result takes the place of the last move.
class KMeansStory final : public Story {
 public:
  KMeansStory(std::shared_ptr<const Matrix> X, KMeansOptions options, KMeansResult result)
      : X_(std::move(X)), options_(std::move(options)), result_(std::move(result)) {}

  int steps() const override { return seed_steps() + 2 * count(result_.path); }

  // The fit keeps only the centres, so its assignments are made again for their numbers.
  Run prepare() override {
    const auto assigner = fastest_assigner(*X_, options_.weights, options_.n_clusters);
    assigner->restart(options_.n_clusters);
    std::vector<int> before(X_->rows, kUnassigned);
    inertias_.clear();
    changes_.clear();
    for (const Matrix& centres : result_.path) {
      if (!inertias_.empty()) inertias_.push_back(assigner->inertia(centres));
      co_await assigner->assign(centres);
      inertias_.push_back(assigner->inertia(centres));
      std::vector<int> labels = assigner->row_labels();
      changes_.push_back(0);
      for (int i = 0; i < X_->rows; ++i) changes_.back() += labels[i] != before[i] ? 1 : 0;
      before = std::move(labels);
      co_yield Checkpoint{};
    }
  }

  Caption caption(int step) const override {
    if (step == steps()) return {summary(), kStopLine};
    if (step <= seed_steps()) return {seeding(step - 1), kSeedLine};
    const int half = step - seed_steps() - 1;
    if (half % 2 == 0) return {assignment(half / 2), kAssignLine};
    return {update(half / 2), kUpdateLine};
  }

  Frame frame(int step) const override {
    Frame frame = step <= seed_steps() ? seed_frame(step - 1) : round_frame(step);
    frame.marks.handles = result_.path.front();
    return frame;
  }

  std::optional<Insight> inspect(int row) const override {
    return nearest_centre_insight(*X_, row, result_.centres);
  }

 private:
  int seed_steps() const { return std::max(1, count(result_.seeds)); }
  double all_distances() const { return static_cast<double>(X_->rows) * options_.n_clusters; }

  int nearest_earlier_seed(int c) const {
    std::vector<int> earlier(c);
    std::iota(earlier.begin(), earlier.end(), 0);
    int nearest = 0;
    nearest_among(result_.path[0].row(c), 1, result_.path[0], earlier, &nearest);
    return nearest;
  }

  Message seeding(int c) const {
    if (result_.seeds.empty()) return {"kmeans.step.given", {{"k", options_.n_clusters}}};
    Message message{"kmeans.step.seed_random", {{"centre", c}, {"row", result_.seeds[c]}}};
    if (c > 0 && options_.seeding == Seeding::plus_plus) {
      const Matrix& start = result_.path[0];
      message.key = "kmeans.step.seed_far";
      message.values.set("distance", distance_between(start, c, start, nearest_earlier_seed(c)));
    }
    return message;
  }

  Message assignment(int pass) const {
    const char* key = options_.elkan       ? "kmeans.step.assign_elkan"
                      : pass == 0          ? "kmeans.step.assign_first"
                      : changes_[pass] > 0 ? "kmeans.step.assign"
                                           : "kmeans.step.assign_none";
    if (pass == result_.n_iter)
      key = changes_[pass] > 0 ? "kmeans.step.assign_last" : "kmeans.step.assign_none";
    return {key,
            {{"round", pass + 1},
             {"changed", changes_[pass]},
             {"inertia", inertias_[2 * pass]},
             {"saved", all_distances() - result_.distances[pass]},
             {"all", all_distances()}}};
  }

  Message update(int pass) const {
    for (const auto& [round, cluster, row] : result_.relocations) {
      if (round != pass + 1) continue;
      return {"kmeans.step.relocate", {{"round", round}, {"centre", cluster}, {"row", row}}};
    }
    const double shift = longest_move(result_.path[pass], result_.path[pass + 1]);
    return {shift > 0 ? "kmeans.step.update" : "kmeans.step.update_none",
            {{"round", pass + 1}, {"shift", shift}, {"inertia", inertias_[2 * pass + 1]}}};
  }

  Message summary() const {
    constexpr const char* kEndings[] = {"kmeans.ending.settled", "kmeans.ending.within_tol",
                                        "kmeans.ending.max_iter"};
    const bool contest = options_.n_init > 1 && options_.seeding != Seeding::given;
    return {contest ? "kmeans.step.done_best" : "kmeans.step.done",
            {{"ending", kEndings[static_cast<int>(result_.ending)]},
             {"rounds", result_.n_iter},
             {"k", options_.n_clusters},
             {"inertia", result_.inertia},
             {"starts", options_.n_init}}};
  }

  Frame seed_frame(int c) const {
    const Matrix& start = result_.path[0];
    Frame frame{.marks = centre_marks(start, result_.seeds.empty() ? start.rows : c + 1)};
    frame.figures = {{"figure.clusters", count(frame.marks.centres)}, {"figure.rounds", 0}};
    if (result_.seeds.empty()) return frame;
    frame.marks.highlighted = {result_.seeds[c]};
    if (c > 0 && options_.seeding == Seeding::plus_plus) {
      Segments gap{.style = Segments::Style::dashed};
      add_segment(gap, start, nearest_earlier_seed(c), start, c, -1);
      frame.marks.segments.push_back(std::move(gap));
    }
    return frame;
  }

  Frame round_frame(int step) const {
    const int half = step - seed_steps() - 1;
    const int pass = half / 2;
    const bool done = step == steps();
    Frame frame{.labels = done ? result_.labels : nearest_centres(*X_, result_.path[pass]),
                .marks = path_marks(result_.path, done ? pass : (half + 1) / 2)};
    frame.marks.regions = true;
    if (half % 2 == 0 && pass + 1 < count(result_.path))
      mark_destinations(frame.marks, result_.path[pass + 1]);
    for (const auto& [round, cluster, row] : result_.relocations) {
      if (!done && half == 2 * round - 1) frame.marks.highlighted.push_back(row);
    }
    frame.figures = {{"figure.clusters", options_.n_clusters},
                     {"figure.rounds", std::min(pass + 1, result_.n_iter)},
                     {"kmeans.figure.inertia", done ? result_.inertia : inertias_[half]}};
    if (options_.elkan) {
      double saved = 0;
      for (int p = 0; p <= pass; ++p) saved += all_distances() - result_.distances[p];
      frame.figures.push_back({"kmeans.figure.saved", saved});
    }
    return frame;
  }

  std::shared_ptr<const Matrix> X_;
  KMeansOptions options_;
  KMeansResult result_;
  // After each assignment and each move.
  std::vector<double> inertias_;
  // How many points each assignment relabelled.
  std::vector<int> changes_;
};

}  // namespace

std::unique_ptr<Story> kmeans_story(std::shared_ptr<const Matrix> X, KMeansOptions options,
                                    KMeansResult result) {
  return std::make_unique<KMeansStory>(std::move(X), std::move(options), std::move(result));
}

}  // namespace cp::inline cluster
