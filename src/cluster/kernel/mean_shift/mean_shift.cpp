#include "cluster/kernel/mean_shift/mean_shift.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/parameter.hpp"
#include "core/story.hpp"
#include "spatial/distinct_rows.hpp"
#include "spatial/paced_sort.hpp"
#include "spatial/search/neighbours.hpp"

namespace cp::inline cluster {
namespace {

/// Where windows stopped, and the strength of each.
struct Stops {
  Matrix places;
  std::vector<double> strengths;
};

Run climb(const Matrix& seeds, int max_iter, Stops& stops, MeanShiftResult& result) {
  Climber& climber = *result.climber;
  // In the order of a tree, each window reads much the same leaves as the one before.
  KdTree tree;
  co_await tree.build(seeds);
  WeightedRows windows;
  co_await find_distinct_rows(tree.points(), {}, windows);
  tree = {};
  Point mean(seeds.cols);
  for (int round = 0; !windows.rows.empty(); ++round) {
    WeightedRows moving{Matrix(0, seeds.cols)};
    MeanShiftResult::Round summary;
    for (int i = 0; i < windows.rows.rows; ++i) {
      const Climber::Move move = climber.move(windows.rows.row(i), mean.data());
      summary.longest_move = std::max(summary.longest_move, move.length);
      if (!move.settled) summary.moving += static_cast<int>(windows.weights[i]);
      if (!move.settled && round < max_iter) {
        moving.rows.append_row(mean.data());
        moving.weights.push_back(windows.weights[i]);
      } else if (move.found_points || round > 0) {
        stops.places.append_row(mean.data());
        stops.strengths.push_back(move.strength);
      }
      // The number of rounds is not known ahead, so each counts for a share of what is left.
      if (climber.due())
        co_yield Checkpoint{1 - std::pow(0.85, round + 1.0 * i / windows.rows.rows)};
    }
    result.rounds.push_back(summary);
    co_await find_distinct_rows(moving.rows, moving.weights, windows);
  }
}

Run strongest_first(const Stops& stops, std::vector<int>& order) {
  const Matrix& places = stops.places;
  order.resize(places.rows);
  std::iota(order.begin(), order.end(), 0);
  co_await paced_sort(std::span(order), [&](int a, int b) {
    if (stops.strengths[a] != stops.strengths[b]) return stops.strengths[a] > stops.strengths[b];
    return std::lexicographical_compare(places.row(b), places.row(b) + places.cols, places.row(a),
                                        places.row(a) + places.cols);
  });
}

// Each stop in turn becomes a mode, unless a stronger mode lies within the bandwidth.
Run merge_stops(const Stops& stops, double bandwidth, Matrix& modes) {
  const Matrix& places = stops.places;
  NeighbourIndex index;
  co_await index.build(places);
  std::vector<int> order;
  co_await strongest_first(stops, order);
  const Radius radius(Metric(), bandwidth, places.cols);
  std::vector<bool> merged(places.rows);
  Pace pace;
  for (const int stop : order) {
    if (merged[stop]) continue;
    modes.append_row(places.row(stop));
    const auto absorb = [&](int begin, int end) {
      for (int i = begin; i < end; ++i) merged[index.tree().order()[i]] = true;
      return true;
    };
    index.visit_within(places.row(stop), radius, absorb, pace);
    if (pace.due()) co_yield Checkpoint{};
  }
}

}  // namespace

Run mean_shift(const Matrix& X, const Matrix& seeds, MeanShiftOptions options,
               MeanShiftResult& result) {
  co_yield Checkpoint{0};
  result.climber = std::make_unique<Climber>();
  co_await result.climber->build(X, options.window, options.bandwidth);
  result.modes = Matrix(0, X.cols);
  co_yield Checkpoint{};
  Stops stops{Matrix(0, X.cols)};
  co_await climb(seeds, options.max_iter, stops, result);
  if (stops.places.empty()) co_return;
  WeightedRows distinct;
  co_await find_distinct_rows(stops.places, {}, distinct);
  result.stops = distinct.rows.rows;
  co_await merge_stops(stops, options.bandwidth, result.modes);
  co_await label_by_mode(X, result.modes, options.cluster_all ? kInfinity : options.bandwidth,
                         result.labels);
}

Matrix binned_seeds(const Matrix& X, double spacing, int min_points) {
  Matrix snapped = X;
  for (double& x : snapped.data) {
    const double nearest = std::nearbyint(x / spacing) * spacing;
    if (std::isfinite(nearest)) x = nearest;
  }
  const WeightedRows bins = distinct_rows(snapped);
  Matrix seeds(0, X.cols);
  for (int i = 0; i < bins.rows.rows; ++i) {
    if (bins.weights[i] >= min_points) seeds.append_row(bins.rows.row(i));
  }
  return seeds;
}

Run label_by_mode(const Matrix& X, const Matrix& modes, double reach, std::vector<int>& labels) {
  NeighbourIndex index;
  co_await index.build(modes);
  NeighbourTable nearest;
  co_await index.nearest_to_each(X, 1, nearest);
  labels = std::move(nearest.rows);
  for (int i = 0; i < X.rows; ++i) {
    if (nearest.distances(i, 0) > reach) labels[i] = kNoise;
  }
}

}  // namespace cp::inline cluster
