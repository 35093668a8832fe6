#include "cluster/graph/affinity_propagation.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "cluster/graph/affinity_propagation_messages.hpp"
#include "core/parameter.hpp"
#include "spatial/pace.hpp"
#include "spatial/point_columns.hpp"

namespace cp {
namespace {

// Appends the values from `low` to `high`, and counts those below. No branch depends on them.
[[gnu::noinline]] int sift(std::span<const double> values, double low, double high,
                           std::vector<double>& kept) {
  int size = count(kept);
  int below = 0;
  kept.resize(kept.size() + values.size());
  double* const to = kept.data();
  for (const double value : values) {
    to[size] = value;
    const int under = static_cast<int>(value < low);
    below += under;
    size += static_cast<int>(value <= high) - under;
  }
  kept.resize(size);
  return below;
}

// Selecting among all n² values would take long without a pause. So a sample brackets the median,
// one pass keeps what lies in the bracket, and the exact answer is selected from that.
Run find_median(const Matrix& S, double& median) {
  constexpr int kSample = 1 << 13;
  const auto ranked = [](std::vector<double>& values, int rank) {
    std::nth_element(values.begin(), values.begin() + rank, values.end());
    return values[rank];
  };
  const int total = count(S.data);
  RandomState picker(0);
  std::vector<double> kept(std::min(total, kSample));
  for (double& value : kept) value = S.data[picker.randint(total)];
  double low = ranked(kept, count(kept) * 15 / 32);
  double high = ranked(kept, count(kept) * 17 / 32);
  Pace pace;
  while (true) {
    kept.clear();
    int below = 0;
    for (int i = 0; i < S.rows; ++i) {
      below += sift({S.row(i), S.row(i + 1)}, low, high, kept);
      if (pace.due(S.cols)) co_yield Checkpoint{};
    }
    const int lower_middle = (total - 1) / 2 - below;
    const int upper_middle = total / 2 - below;
    if (lower_middle >= 0 && upper_middle < count(kept)) {
      median = (ranked(kept, lower_middle) + ranked(kept, upper_middle)) / 2;
      co_return;
    }
    low = -kInfinity;
    high = kInfinity;
  }
}

// Whether nothing tells one row from another.
bool is_uniform(const Matrix& S, const std::vector<double>& preferences) {
  for (int i = 0; i < S.rows; ++i) {
    for (int k = 0; k < S.cols; ++k) {
      if (k != i && S(i, k) != S(0, 1)) return false;
    }
    if (preferences[i % count(preferences)] != preferences[0]) return false;
  }
  return true;
}

void jitter(double* values, int size, RandomState& random) {
  using Limits = std::numeric_limits<double>;
  for (int k = 0; k < size; ++k) {
    values[k] += (Limits::epsilon() * values[k] + Limits::min() * 100) * random.standard_normal();
  }
}

Run pass_messages(const Matrix& S, const AffinityOptions& options, AffinityResult& result) {
  AffinityMessages messages(S, options.damping);
  AffinityRound last;
  Pace pace;
  result.converged = false;
  while (result.rounds < options.max_iter && !result.converged) {
    const bool traced = options.traced && result.rounds > 0;
    if (traced) last.choices.resize(S.rows);
    for (int row = 0; row < S.rows; ++row) {
      const double work = messages.update_row(row, traced ? &last.choices[row] : nullptr);
      if (pace.due(work)) co_yield Checkpoint{1.0 * result.rounds / options.max_iter};
    }
    if (traced) result.trace.push_back(last);

    result.exemplars = messages.finish_round();
    last.steady = result.exemplars == last.exemplars ? last.steady + 1 : 1;
    last.exemplars = result.exemplars;
    ++result.rounds;
    result.converged = !result.exemplars.empty() && last.steady >= options.convergence_iter &&
                       result.rounds > options.convergence_iter;
  }
}

// For each row, the place of its most similar exemplar. An exemplar gets its own.
std::vector<int> assign(const Matrix& S, const std::vector<int>& exemplars) {
  std::vector<int> labels(S.rows);
  for (int i = 0; i < S.rows; ++i) {
    for (int place = 1; place < count(exemplars); ++place) {
      if (S(i, exemplars[place]) > S(i, exemplars[labels[i]])) labels[i] = place;
    }
  }
  for (int place = 0; place < count(exemplars); ++place) labels[exemplars[place]] = place;
  return labels;
}

// Each cluster takes as its exemplar the member that its members are most similar to.
void refine(const Matrix& S, std::vector<int>& exemplars) {
  const std::vector<int> labels = assign(S, exemplars);
  std::vector<double> appeal(S.rows);
  for (int i = 0; i < S.rows; ++i) {
    for (int k = 0; k < S.rows; ++k) appeal[k] += labels[k] == labels[i] ? S(i, k) : 0;
  }
  for (int k = S.rows - 1; k >= 0; --k) {
    if (appeal[k] >= appeal[exemplars[labels[k]]]) exemplars[labels[k]] = k;
  }
  const std::vector<int> chosen = std::exchange(exemplars, {});
  for (int k = 0; k < S.rows; ++k) {
    if (chosen[labels[k]] == k) exemplars.push_back(k);
  }
}

}  // namespace

Run euclidean_similarities(const Matrix& X, Matrix& similarities) {
  const PointColumns columns(X, {});
  similarities = Matrix(0, X.rows);
  similarities.data.reserve(static_cast<std::size_t>(X.rows) * X.rows);
  std::vector<double> row(X.rows);
  Pace pace;
  for (int i = 0; i < X.rows; ++i) {
    columns.reduced_from(X.row(i), 0, X.rows, row.data());
    for (double& value : row) value = -value;
    similarities.append_row(row.data());
    pace.add(X.rows, X.cols);
    if (pace.due()) co_yield Checkpoint{};
  }
}

Run affinity_propagation(Matrix& S, const AffinityOptions& options, RandomState& random,
                         AffinityResult& result) {
  std::vector<double> preferences = options.preferences;
  if (preferences.empty()) co_await find_median(S, preferences.emplace_back());
  result.mean_preference =
      std::accumulate(preferences.begin(), preferences.end(), 0.0) / count(preferences);

  if (is_uniform(S, preferences)) {
    result.exemplars.resize(preferences[0] > S(0, S.cols - 1) ? S.rows : 1);
    std::iota(result.exemplars.begin(), result.exemplars.end(), 0);
    result.labels = assign(S, result.exemplars);
    co_return;
  }

  Pace pace;
  for (int i = 0; i < S.rows; ++i) {
    S(i, i) = preferences[i % count(preferences)];
    jitter(S.row(i), S.cols, random);
    if (pace.due(30 * S.cols)) co_yield Checkpoint{};
  }
  co_await pass_messages(S, options, result);
  result.labels.assign(S.rows, -1);
  if (result.exemplars.empty()) co_return;
  refine(S, result.exemplars);
  result.labels = assign(S, result.exemplars);
}

}  // namespace cp
