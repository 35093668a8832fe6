#include "cluster/centroid/mini_batch.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "spatial/nearest_centre.hpp"

namespace cp::inline cluster {
namespace {

constexpr int kMostTracedBatches = 300;

struct Sample {
  Matrix points;
  std::vector<double> weights;
};

Sample draw_evenly(const Matrix& X, Weights weights, int size, RandomState& random) {
  std::vector<int> rows(size);
  for (int& row : rows) row = random.randint(X.rows);
  return {take_rows(X, rows), take_weights(weights, rows)};
}

// Draws what `RandomState::choice` draws, without adding the weights up again for every batch.
class WeightedDraws {
 public:
  WeightedDraws(int rows, Weights weights) : ends_(probabilities(rows, weights)) {
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    const double total = ends_.back();
    for (double& end : ends_) end /= total;
  }

  int next(RandomState& random) const {
    const double u = random.random_sample();
    const int guess = static_cast<int>(u * count(ends_));
    if (guess > 0 && ends_[guess - 1] <= u && u < ends_[guess]) return guess;
    return std::ranges::upper_bound(ends_, u) - ends_.begin();
  }

 private:
  std::vector<double> ends_;
};

int start_size(const Matrix& X, const MiniBatchOptions& options) {
  const int k = options.kmeans.n_clusters;
  const int size =
      options.init_size > 0 ? options.init_size : 3 * std::min(options.batch_size, X.rows);
  return std::min(size < k ? 3 * k : size, X.rows);
}

Run choose_start(const Matrix& X, const MiniBatchOptions& options, RandomState& random,
                 Matrix& centres) {
  const KMeansOptions& kmeans = options.kmeans;
  const int size = start_size(X, options);
  const Sample sample =
      size < X.rows ? draw_evenly(X, kmeans.weights, size, random) : Sample{X, kmeans.weights};
  std::vector<int> rows;
  co_await seed_centres(sample.points, sample.weights, kmeans, random, rows, centres);
}

// Moves the centres that have taken in too little to random rows of the batch, the least used if
// there are too many. Returns the first of them, or -1.
int revive(const Matrix& batch, double ratio, RandomState& random, MiniBatchState& state) {
  std::vector<double>& counts = state.counts;
  const double limit = ratio * std::ranges::max(counts);
  std::vector<int> starved;
  for (int c = 0; c < count(counts); ++c) {
    if (counts[c] < limit) starved.push_back(c);
  }
  while (count(starved) > std::min(batch.rows / 2, count(counts) - 1)) {
    int busiest = 0;
    for (int i = 1; i < count(starved); ++i) {
      if (counts[starved[i]] >= counts[starved[busiest]]) busiest = i;
    }
    starved.erase(starved.begin() + busiest);
  }
  if (starved.empty()) return -1;
  const std::vector<int> rows = random.permutation(batch.rows);
  for (const int c : starved) counts[c] = HUGE_VAL;
  const double least = std::ranges::min(counts);
  for (int i = 0; i < count(starved); ++i) {
    state.centres.set_row(starved[i], batch.row(rows[i]));
    counts[starved[i]] = least;
  }
  return starved.front();
}

// Makes each centre the mean of all the rows that it has ever been given.
Run nudge(const Matrix& batch, Weights weights, const MiniBatchOptions& options,
          RandomState& random, MiniBatchState& state, MiniBatchResult::Batch& outcome) {
  const int k = state.centres.rows;
  state.rows_since_revival += state.batch_size;
  const bool revival_due =
      state.rows_since_revival >= 10 * k || std::ranges::min(state.counts) == 0;

  std::vector<int> labels;
  co_await find_nearest_centres(batch, state.centres, labels);
  outcome.error = inertia_of(batch, weights, labels, state.centres) / batch.rows;
  ClusterSums sums(batch, weights, labels, k);
  for (int c = 0; c < k; ++c) sums.add(c, state.centres.row(c), state.counts[c]);
  const Matrix means = sums.means();
  for (int c = 0; c < k; ++c) {
    state.counts[c] = sums.weight(c);
    if (state.counts[c] > 0) state.centres.set_row(c, means.row(c));
  }
  ++state.batches;
  if (!revival_due) co_return;
  state.rows_since_revival = 0;
  outcome.revived = revive(batch, options.reassignment_ratio, random, state);
}

Run best_start(const Matrix& X, const MiniBatchOptions& options, RandomState& random,
               Matrix& best) {
  const Sample trial = draw_evenly(X, options.kmeans.weights, start_size(X, options), random);
  double least = HUGE_VAL;
  for (int start = 0; start < options.kmeans.n_init; ++start) {
    Matrix centres;
    std::vector<int> labels;
    co_await choose_start(X, options, random, centres);
    co_await find_nearest_centres(trial.points, centres, labels);
    const double inertia = inertia_of(trial.points, trial.weights, labels, centres);
    if (start == 0 || inertia < least) best = std::move(centres);
    least = std::min(least, inertia);
    co_yield Checkpoint{};
  }
}

}  // namespace

Run mini_batch_kmeans(const Matrix& X, const MiniBatchOptions& options, RandomState& random,
                      MiniBatchResult& result) {
  using Ending = MiniBatchResult::Ending;
  const KMeansOptions& kmeans = options.kmeans;
  MiniBatchState& state = result.state;
  co_await best_start(X, options, random, state.centres);
  state.counts.assign(kmeans.n_clusters, 0);
  if (kmeans.watched) result.path.push_back(state.centres);

  const int size = std::min(options.batch_size, X.rows);
  state.batch_size = size;
  const double most_batches = std::floor(static_cast<double>(kmeans.max_iter) * X.rows / size);
  const double tolerance = kmeans.tol > 0 ? kmeans.tol * mean_variance(X) : 0;
  const double smoothing = std::min(1.0, 2.0 * size / (X.rows + 1));
  const WeightedDraws draws(X.rows, kmeans.weights);
  double smoothed = 0;
  double lowest = HUGE_VAL;
  int stale = 0;
  while (state.batches < most_batches && result.ending == Ending::max_iter) {
    co_yield Checkpoint{state.batches / most_batches};
    MiniBatchResult::Batch batch{.rows = std::vector<int>(size)};
    for (int& row : batch.rows) row = draws.next(random);
    const Matrix before = state.centres;
    const Matrix points = take_rows(X, batch.rows);
    co_await nudge(points, {}, options, random, state, batch);
    smoothed =
        state.batches <= 2 ? batch.error : smoothed * (1 - smoothing) + batch.error * smoothing;
    if (kmeans.watched && state.batches <= kMostTracedBatches) {
      result.batches.push_back(std::move(batch));
      result.path.push_back(state.centres);
    }
    // The first batch measures the start, not the progress.
    if (state.batches == 1) continue;
    stale = smoothed < lowest ? 0 : stale + 1;
    lowest = std::min(lowest, smoothed);
    if (stale >= options.max_no_improvement) result.ending = Ending::no_improvement;
    if (tolerance > 0 && squared_shift(before, state.centres) <= tolerance) {
      result.ending = Ending::within_tol;
    }
  }
  result.n_iter = static_cast<int>(std::ceil(state.batches * size / X.rows));

  if (options.compute_labels) {
    co_await find_nearest_centres(X, state.centres, result.labels);
    result.inertia = inertia_of(X, kmeans.weights, result.labels, state.centres);
  } else {
    result.inertia = smoothed * total_weight(X.rows, kmeans.weights);
  }
}

Run learn_batch(const Matrix& X, const MiniBatchOptions& options, RandomState& random,
                MiniBatchState& state) {
  if (state.centres.empty()) {
    co_await choose_start(X, options, random, state.centres);
    state.counts.assign(state.centres.rows, 0);
    state.batch_size = std::min(options.batch_size, X.rows);
  }
  MiniBatchResult::Batch outcome;
  co_await nudge(X, options.kmeans.weights, options, random, state, outcome);
}

}  // namespace cp::inline cluster
