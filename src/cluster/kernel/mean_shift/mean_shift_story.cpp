#include "cluster/kernel/mean_shift/mean_shift_story.hpp"

#include <algorithm>
#include <cmath>

#include "cluster/kernel/bandwidth.hpp"
#include "cluster/kernel/density_heat.hpp"
#include "cluster/label_counts.hpp"
#include "core/parameter.hpp"
#include "core/rounding.hpp"
#include "spatial/distance.hpp"
#include "spatial/search/rows_within.hpp"

namespace cp::inline cluster {
namespace {

constexpr int kMostPaths = 60;
constexpr int kMostWindows = 12;
constexpr int kMostModeWindows = 40;
constexpr int kMostMarked = 300;

// The steps before the first round.
constexpr int kSeedStep = 1;
constexpr int kMeanStep = 2;

/// The way of one window: its seed, then where it was after each round.
struct Path {
  Matrix places;
  int label = 0;

  Point after(int round) const { return places.point(std::min(round, places.rows - 1)); }
};

// Each is the seed farthest from those before it, so that any first few are spread well too.
std::vector<int> spread_seeds(const Matrix& seeds) {
  constexpr int kMostCandidates = 2000;
  const int stride = (seeds.rows - 1) / kMostCandidates + 1;
  std::vector<double> gaps((seeds.rows - 1) / stride + 1, kInfinity);
  std::vector<int> chosen;
  for (int next = 0; count(chosen) < kMostPaths && gaps[next] > 0;) {
    chosen.push_back(next * stride);
    for (int i = 0; i < count(gaps); ++i) {
      const double gap =
          squared_distance(seeds.row(i * stride), seeds.row(chosen.back()), seeds.cols);
      gaps[i] = std::min(gaps[i], gap);
    }
    next = std::ranges::max_element(gaps) - gaps.begin();
  }
  return chosen;
}

/// To four significant digits, and to more where those would not tell places within a window apart.
Point rounded(Point place, double bandwidth) {
  const auto power = [](double x) { return std::floor(std::log10(std::max(std::abs(x), 1e-300))); };
  double largest = 0;
  for (const double x : place) largest = std::max(largest, std::abs(x));
  for (double& x : place) {
    const double digits = power(x) - std::min(power(bandwidth) - 1, 0.0) + 1;
    x = round_to_digits(without_noise(x, largest), static_cast<int>(std::clamp(digits, 4.0, 15.0)));
  }
  return place;
}

class MeanShiftStory final : public Story {
 public:
  MeanShiftStory(std::shared_ptr<const Matrix> X, int seeds, MeanShiftOptions options,
                 MeanShiftResult result)
      : X_(std::move(X)),
        seeds_(seeds),
        options_(options),
        result_(std::move(result)),
        // A flat window climbs the density of the Epanechnikov kernel (Cheng, 1995).
        heat_(density_heat(*X_, {}, X_->rows, is_flat() ? Kernel::epanechnikov : Kernel::gaussian,
                           options.bandwidth)) {}

  Run follow(const Matrix& seeds) {
    for (const int seed : spread_seeds(seeds)) {
      Path path;
      co_await retrace(seeds.point(seed), path);
      paths_.push_back(std::move(path));
    }
    // The longest first move explains the mean best.
    const auto first_move = [](const Path& path) {
      return squared_distance(path.places.row(0), path.after(1).data(), path.places.cols);
    };
    std::swap(paths_[0], *std::ranges::max_element(paths_, {}, first_move));
  }

  int steps() const override { return merge_step() + 1; }

  Caption caption(int step) const override {
    if (step == kSeedStep) {
      const Record values{
          {"seeds", seeds_}, {"bandwidth", options_.bandwidth}, {"drawn", windows()}};
      return {{windows() < seeds_ ? "mean-shift.step.seeds" : "mean-shift.step.all_seeds", values},
              1};
    }
    if (step == kMeanStep) {
      return {{is_flat() ? "mean-shift.step.mean" : "mean-shift.step.weighted_mean",
               {{"points", count(rows_in_first_window())},
                {"mean", rounded(paths_[0].after(1), options_.bandwidth)}}},
              2};
    }
    if (step < merge_step()) return round_caption(step - kMeanStep);
    if (step == merge_step()) {
      return {{result_.stops > modes() ? "mean-shift.step.merge" : "mean-shift.step.no_merge",
               {{"stops", result_.stops}, {"modes", modes()}}},
              5};
    }
    return {summary(), 6};
  }

  Frame frame(int step) const override {
    const int round = std::clamp(step - kMeanStep, 0, rounds());
    Frame frame;
    frame.marks.heat = heat_;
    if (step == kMeanStep) {
      draw_mean(frame.marks);
    } else if (step < merge_step()) {
      draw_windows(round, frame.marks);
    } else {
      draw_modes(frame.marks);
    }
    if (step >= merge_step()) {
      frame.figures.push_back({"figure.clusters", modes()});
    } else {
      frame.figures.push_back(
          {"mean-shift.figure.moving", round == 0 ? seeds_ : result_.rounds[round - 1].moving});
    }
    frame.figures.push_back({"mean-shift.figure.bandwidth", options_.bandwidth});
    frame.figures.push_back({"mean-shift.figure.seeds", seeds_});
    frame.figures.push_back({"figure.rounds", round});
    if (step == steps()) {
      frame.labels = result_.labels;
      if (!options_.cluster_all) frame.figures.push_back({"figure.noise", noise()});
    }
    return frame;
  }

  std::optional<Insight> inspect(int row) const override {
    Path path;
    retrace(X_->point(row), path).finish();
    const int moves = path.places.rows - 1;
    Insight insight{{"mean-shift.inspect", {{"row", row}, {"moves", moves}, {"mode", path.label}}}};
    // Keys that no window of a step has.
    insight.marks.balls.push_back({path.after(0), options_.bandwidth, path.label, -1});
    insight.marks.trails.push_back({path.places, path.label, -2});
    return insight;
  }

 private:
  bool is_flat() const { return options_.window == Window::flat; }
  int rounds() const { return count(result_.rounds); }
  int modes() const { return result_.modes.rows; }
  int windows() const { return std::min(count(paths_), kMostWindows); }
  int merge_step() const { return kMeanStep + rounds() + 1; }
  int noise() const { return count_noise(result_.labels); }

  Run retrace(Point place, Path& path) const {
    path.places = Matrix(1, X_->cols, place);
    for (int round = 0; round <= options_.max_iter; ++round) {
      const Climber::Move move = result_.climber->move(path.places.row(round), place.data());
      if (!move.found_points) break;
      path.places.append_row(place.data());
      if (result_.climber->due()) co_yield Checkpoint{};
      if (move.settled) break;
    }
    // A window that held no point belongs to no mode.
    path.label = kNoise;
    double least = kInfinity;
    for (int mode = 0; path.places.rows > 1 && mode < modes(); ++mode) {
      const double gap = squared_distance(place.data(), result_.modes.row(mode), X_->cols);
      if (gap < least) path.label = mode;
      least = std::min(least, gap);
    }
  }

  std::vector<int> rows_in_first_window() const {
    return rows_within(*X_, Metric(), paths_[0].after(0), options_.bandwidth);
  }

  Caption round_caption(int round) const {
    const auto [longest, moving] = result_.rounds[round - 1];
    const Record values{{"round", round}, {"longest", longest}, {"moving", moving}};
    if (round < rounds()) return {{"mean-shift.step.move", values}, 3};
    return {{moving > 0 ? "mean-shift.step.cut_short" : "mean-shift.step.settled", values}, 4};
  }

  Message summary() const {
    const Record values{{"modes", modes()}, {"bandwidth", options_.bandwidth}, {"noise", noise()}};
    if (noise() > 0) return {"mean-shift.step.result_noise", values};
    const bool too_few = neighbour_rank(X_->rows, kUsualQuantile) == 1 && options_.bandwidth > 0;
    return {too_few ? "mean-shift.step.result_few" : "mean-shift.step.result", values};
  }

  void draw_mean(Marks& marks) const {
    const Path& path = paths_[0];
    marks.balls.push_back({path.after(0), options_.bandwidth, path.label, 0});
    marks.centres.push_back({path.after(0), path.label, 0, Centre::Shape::dot});
    marks.centres.push_back({path.after(1), path.label, kMostPaths, Centre::Shape::ring});
    Matrix arrow(1, X_->cols, path.after(0));
    arrow.append_row(path.after(1).data());
    marks.segments.push_back({arrow, {path.label}, Segments::Style::arrow});
    marks.highlighted = rows_in_first_window();
    if (count(marks.highlighted) > kMostMarked) marks.highlighted.clear();
  }

  void draw_trails(int round, Marks& marks) const {
    for (int key = 0; round > 0 && key < count(paths_); ++key) {
      Matrix places = paths_[key].places;
      places.rows = std::min(places.rows, round + 1);
      places.data.resize(places.rows * places.cols);
      marks.trails.push_back({std::move(places), paths_[key].label, key});
    }
  }

  void draw_windows(int round, Marks& marks) const {
    draw_trails(round, marks);
    for (int key = 0; key < count(paths_); ++key) {
      const Path& path = paths_[key];
      marks.centres.push_back({path.after(round), path.label, key, Centre::Shape::dot});
      if (key >= windows()) continue;
      marks.balls.push_back({path.after(round), options_.bandwidth, path.label, key, 0.6});
    }
  }

  void draw_modes(Marks& marks) const {
    draw_trails(rounds(), marks);
    const bool few = modes() <= kMostModeWindows;
    for (int mode = 0; mode < std::min(modes(), kMostMarked); ++mode) {
      // It takes over from the first window that climbed to it.
      const int path = std::ranges::find(paths_, mode, &Path::label) - paths_.begin();
      const int key = path < count(paths_) ? path : kMostPaths + 1 + mode;
      const Point at = result_.modes.point(mode);
      marks.centres.push_back({at, mode, key, few ? Centre::Shape::numbered : Centre::Shape::dot});
      if (few) marks.balls.push_back({at, options_.bandwidth, mode, key, 0.6});
    }
  }

  std::shared_ptr<const Matrix> X_;
  int seeds_;
  MeanShiftOptions options_;
  MeanShiftResult result_;
  Heat heat_;
  std::vector<Path> paths_;
};

}  // namespace

Run tell_mean_shift(std::shared_ptr<const Matrix> X, const Matrix& seeds, MeanShiftOptions options,
                    MeanShiftResult result, std::unique_ptr<Story>& story) {
  auto told =
      std::make_unique<MeanShiftStory>(std::move(X), seeds.rows, options, std::move(result));
  co_await told->follow(seeds);
  story = std::move(told);
}

}  // namespace cp::inline cluster
