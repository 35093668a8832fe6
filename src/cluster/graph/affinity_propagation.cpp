#include "cluster/graph/affinity_propagation.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <span>
#include <utility>

#include "cluster/graph/affinity_propagation_messages.hpp"
#include "core/pace.hpp"
#include "core/parameter.hpp"
#include "linalg/dense.hpp"
#include "linalg/selection.hpp"
#include "metrics/groups.hpp"
#include "spatial/point_columns.hpp"

namespace cp::inline cluster {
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
  const int total = count(S.data);
  RandomState picker(0);
  std::vector<double> kept(std::min(total, kSample));
  for (double& value : kept) value = S.data[picker.randint(total)];
  double low = select_rank(kept, count(kept) * 15 / 32);
  double high = select_rank(kept, count(kept) * 17 / 32);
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
      median = (select_rank(kept, lower_middle) + select_rank(kept, upper_middle)) / 2;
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
Run assign(const Matrix& S, const std::vector<int>& exemplars, std::vector<int>& labels) {
  labels.assign(S.rows, 0);
  Pace pace;
  for (int i = 0; i < S.rows; ++i) {
    for (int place = 1; place < count(exemplars); ++place) {
      if (S(i, exemplars[place]) > S(i, exemplars[labels[i]])) labels[i] = place;
    }
    if (pace.due(4 * count(exemplars))) co_yield Checkpoint{};
  }
  for (int place = 0; place < count(exemplars); ++place) labels[exemplars[place]] = place;
}

// Each cluster takes as its exemplar the member that its members are most similar to.
Run refine(const Matrix& S, std::vector<int>& exemplars) {
  std::vector<int> labels;
  co_await assign(S, exemplars, labels);
  const Groups groups(labels, count(exemplars));
  std::vector<double> appeal(S.rows);
  Pace pace;
  for (int i = 0; i < S.rows; ++i) {
    for (const int k : groups.members(labels[i])) appeal[k] += S(i, k);
    if (pace.due(4 * groups.size(labels[i]))) co_yield Checkpoint{};
  }
  for (int k = S.rows - 1; k >= 0; --k) {
    if (appeal[k] >= appeal[exemplars[labels[k]]]) exemplars[labels[k]] = k;
  }
}

// Renumbers the clusters in the order of their exemplars' rows.
void sort_clusters(AffinityResult& result) {
  const std::vector<int> chosen = std::exchange(result.exemplars, {});
  std::vector<int> numbers(chosen.size());
  for (int row = 0; row < count(result.labels); ++row) {
    if (chosen[result.labels[row]] != row) continue;
    numbers[result.labels[row]] = count(result.exemplars);
    result.exemplars.push_back(row);
  }
  for (int& label : result.labels) label = numbers[label];
}

}  // namespace

Run euclidean_similarities(const Matrix& X, Matrix& similarities) {
  const PointColumns columns(X, {});
  co_await make_zeros(X.rows, X.rows, similarities);
  Pace pace;
  for (int i = 0; i < X.rows; ++i) {
    columns.reduced_from(X.row(i), 0, X.rows, similarities.row(i));
    for (double& value : std::span(similarities.row(i), X.rows)) value = -value;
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
    co_await assign(S, result.exemplars, result.labels);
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
  co_await refine(S, result.exemplars);
  co_await assign(S, result.exemplars, result.labels);
  sort_clusters(result);
}

}  // namespace cp::inline cluster
