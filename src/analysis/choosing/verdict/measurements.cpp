#include "analysis/choosing/verdict/measurements.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/parameter.hpp"
#include "spatial/paced_sort.hpp"

namespace cp::inline analysis {
namespace {

/// The rows that have the higher of a column's two values. None if it has more than two.
std::optional<std::vector<int>> rows_set(const Matrix& X, int column, const Bounds& bounds) {
  std::vector<int> rows;
  for (int i = 0; i < X.rows; ++i) {
    if (X(i, column) == bounds.low[column]) continue;
    if (X(i, column) != bounds.high[column]) return std::nullopt;
    rows.push_back(i);
  }
  return rows;
}

/// The end of the one-hot columns that start at `first`; `first` itself if none do.
int category_end(const Matrix& X, int first, const Bounds& bounds) {
  std::vector<char> covered(X.rows);
  int rows = 0;
  int levels = 0;
  int end = first;
  for (; end < X.cols && rows < X.rows; ++end) {
    const auto set = rows_set(X, end, bounds);
    if (!set || std::ranges::any_of(*set, [&](int row) { return covered[row] != 0; })) break;
    for (const int row : *set) covered[row] = 1;
    rows += count(*set);
    // A sample may lack a rare level.
    if (!set->empty()) ++levels;
  }
  return levels >= 2 && 2 * rows >= X.rows ? end : first;
}

/// How wide an interval the value stands for; 0 if it occurs once, or is the only one.
double rounding_step(const std::vector<double>& sorted, double value) {
  const auto [from, to] = std::equal_range(sorted.begin(), sorted.end(), value);
  if (to - from == 1 || to - from == count(sorted)) return 0;
  return std::min(from == sorted.begin() ? kInfinity : value - *(from - 1),
                  to == sorted.end() ? kInfinity : *to - value);
}

}  // namespace

int blank_categories(Matrix& X) {
  const Bounds bounds = bounds_of(X);
  int blanked = 0;
  for (int first = 0; first < X.cols;) {
    const int end = category_end(X, first, bounds);
    for (int i = 0; i < X.rows; ++i) std::fill(X.row(i) + first, X.row(i) + end, 0);
    blanked += end - first;
    first = std::max(end, first + 1);
  }
  return blanked;
}

Run spread_ties(Matrix& X, RandomState& random) {
  std::vector<double> sorted(X.rows);
  for (int j = 0; j < X.cols; ++j) {
    for (int i = 0; i < X.rows; ++i) sorted[i] = X(i, j);
    co_await paced_sort(std::span(sorted));
    for (int i = 0; i < X.rows; ++i) {
      X(i, j) += rounding_step(sorted, X(i, j)) * random.uniform(-0.5, 0.5);
      if (i % 8192 == 0) co_yield Checkpoint{};
    }
  }
}

}  // namespace cp::inline analysis
