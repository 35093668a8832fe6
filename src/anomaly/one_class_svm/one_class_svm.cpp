#include "anomaly/one_class_svm/one_class_svm.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/pace.hpp"
#include "core/parameter.hpp"
#include "core/random.hpp"
#include "linalg/vectors.hpp"

namespace cp::inline anomaly {
namespace {

using simd::Pair;

constexpr int kCoarseFrom = 600;
constexpr int kCoarsening = 6;
constexpr int kMostMovesKept = 100'000;
constexpr int kCachedValues = 1 << 22;
// Stands in for the curvature between equal rows, or of a kernel that is not positive definite.
constexpr double kLeastCurvature = 1e-12;

/// The weights, and the score that they give each row, which is the gradient.
class Solver {
 public:
  Solver(const Matrix& X, const SvmKernel& kernel)
      : X_(X),
        kernels_(X, kernel),
        weights_(X.rows),
        scores_(X.rows),
        own_(X.rows),
        empty_(X.rows, -kInfinity),
        full_(X.rows),
        cache_(std::clamp(kCachedValues / X.rows, 1, X.rows)) {
    for (int i = 0; i < X.rows; ++i) kernels_.fill(X.row(i), i, i + 1, own_.data());
  }

  const std::vector<double>& weights() const { return weights_; }
  double move_cost() const { return 2 * X_.rows * kernels_.cost(); }

  /// Fills the first rows with `total` weight. A kernel between two of them is computed once.
  Run start(double total) {
    const int filled = static_cast<int>(std::ceil(total));
    for (int i = 0; i < filled; ++i) set_weight(i, std::min(total - i, 1.0));
    std::vector<double> row(X_.rows);
    Pace pace;
    for (int i = 0; i < filled; ++i) {
      kernels_.fill(X_.row(i), i, X_.rows, row.data());
      add_scaled(scores_.data() + i, weights_[i], row.data() + i, X_.rows - i);
      scores_[i] += dot(row.data() + i + 1, weights_.data() + i + 1, filled - i - 1);
      if (pace.due(move_cost() / 2)) co_yield Checkpoint{};
    }
  }

  /// The lowest score of a row with room for weight, and the highest of one that has some.
  std::pair<double, double> extremes() const {
    Pair low = simd::splat(scores_.back() + full_.back());
    Pair high = simd::splat(scores_.back() + empty_.back());
    for (int i = 0; i + 2 <= X_.rows; i += 2) {
      const Pair scores = simd::load(&scores_[i]);
      low = simd::min(low, scores + simd::load(&full_[i]));
      high = simd::max(high, scores + simd::load(&empty_[i]));
    }
    return {std::min(low[0], low[1]), std::max(high[0], high[1])};
  }

  /// Moves weight to a row that scores `lowest`. The amount is 0 if rounding allows no move.
  OneClassResult::Move improve(double lowest) {
    int to = 0;
    while (to < X_.rows - 1 && scores_[to] + full_[to] != lowest) ++to;
    const double* row = kernel_row(to);
    const int from = best_giver(to, row);
    const double ideal = (scores_[from] - lowest) / curvature(to, from, row);
    const double room = 1 - weights_[to];
    const double amount = std::min({ideal, room, weights_[from]});
    if (!(amount > 0)) return {};
    set_weight(to, amount == room ? 1 : weights_[to] + amount);
    set_weight(from, weights_[from] - amount);
    add_scaled(scores_.data(), amount, row, X_.rows);
    add_scaled(scores_.data(), -amount, kernel_row(from), X_.rows);
    return {from, to, amount};
  }

  /// The mean score of the rows on the boundary or, without any, the middle of the gap.
  double offset() const {
    double sum = 0;
    int partial = 0;
    for (int i = 0; i < X_.rows; ++i) {
      if (!std::isfinite(scores_[i])) return kInfinity;
      if (weights_[i] == 0 || weights_[i] == 1) continue;
      sum += scores_[i];
      ++partial;
    }
    if (partial > 0) return sum / partial;
    const auto [low, high] = extremes();
    return low == kInfinity ? high : std::midpoint(low, high);
  }

 private:
  struct CachedRow {
    int row = -1;
    std::vector<double> values;
  };

  void set_weight(int row, double weight) {
    weights_[row] = weight;
    empty_[row] = weight > 0 ? 0 : -kInfinity;
    full_[row] = weight < 1 ? 0 : kInfinity;
  }

  /// Valid until the next call.
  const double* kernel_row(int row) {
    CachedRow& slot = cache_[row % count(cache_)];
    if (slot.row != row) {
      slot.row = row;
      slot.values.resize(X_.rows);
      kernels_.fill(X_.row(row), 0, X_.rows, slot.values.data());
    }
    return slot.values.data();
  }

  double curvature(int to, int from, const double* row) const {
    return std::max(own_[to] + own_[from] - 2 * row[from], kLeastCurvature);
  }

  // The gain is slope² / curvature. The slope keeps its sign, so that one test serves for all.
  int best_giver(int to, const double* row) const {
    int best = to;
    double gain = 0;
    for (int i = 0; i < X_.rows; ++i) {
      const double slope = scores_[i] + empty_[i] - scores_[to];
      const double squared = slope * std::abs(slope);
      if (squared <= gain * curvature(to, i, row)) continue;
      gain = squared / curvature(to, i, row);
      best = i;
    }
    return best;
  }

  const Matrix& X_;
  KernelRows kernels_;
  std::vector<double> weights_;
  std::vector<double> scores_;
  /// Each row's kernel with itself.
  std::vector<double> own_;
  /// Added to a score, these infinities rule out a row that cannot give, or cannot take.
  std::vector<double> empty_;
  std::vector<double> full_;
  std::vector<CachedRow> cache_;
};

/// Puts first the rows that should get weight: those that a smaller problem scores lowest.
Run order_rows(const Matrix& X, OneClassOptions options, std::vector<int>& order) {
  order.resize(X.rows);
  std::iota(order.begin(), order.end(), 0);
  if (X.rows < kCoarseFrom) co_return;
  // Shuffled, because rows may repeat with any period.
  std::vector<int> some = RandomState(0).permutation(X.rows);
  some.resize(X.rows / kCoarsening);
  const Matrix fewer = take_rows(X, some);
  options.keep_trace = false;
  OneClassResult coarse;
  co_await fit_one_class(fewer, options, coarse);
  const KernelExpansion expansion = expansion_of(fewer, coarse.weights, options.kernel);
  std::vector<double> scores;
  co_await expansion.score(X, scores);
  if (!std::ranges::all_of(scores, [](double score) { return std::isfinite(score); })) co_return;
  const std::vector<int> lowest =
      lowest_places(scores, static_cast<int>(std::ceil(options.nu * X.rows)));
  for (int i = 0; i < count(lowest); ++i) std::swap(order[i], order[lowest[i]]);
}

std::vector<double> by_row(const std::vector<double>& ordered, const std::vector<int>& order) {
  std::vector<double> values(order.size());
  for (int i = 0; i < count(order); ++i) values[order[i]] = ordered[i];
  return values;
}

}  // namespace

Run fit_one_class(const Matrix& X, OneClassOptions options, OneClassResult& result) {
  co_yield Checkpoint{0};
  std::vector<int> order;
  co_await order_rows(X, options, order);
  co_yield Checkpoint{0.2};
  const Matrix ordered = take_rows(X, order);
  Solver solver(ordered, options.kernel);
  co_await solver.start(options.nu * X.rows);
  co_yield Checkpoint{0.8};
  if (options.keep_trace) result.start = by_row(solver.weights(), order);
  Pace pace;
  while (true) {
    const auto [low, high] = solver.extremes();
    result.converged = high - low < options.tol;
    if (result.converged || result.iterations == options.max_iter) break;
    const OneClassResult::Move move = solver.improve(low);
    if (move.amount == 0) break;
    if (++result.iterations <= kMostMovesKept && options.keep_trace) {
      result.moves.push_back({order[move.from], order[move.to], move.amount, high - low});
    }
    if (pace.due(solver.move_cost())) co_yield Checkpoint{};
  }
  result.weights = by_row(solver.weights(), order);
  result.offset = solver.offset();
}

}  // namespace cp::inline anomaly
