#include "spatial/search/rough_rows.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/pace.hpp"
#include "core/rows_between.hpp"
#include "linalg/floats.hpp"

namespace cp::inline spatial {
namespace {

using floats::kLanes;
using floats::Quad;

constexpr int kSampledRows = 101;
constexpr int kRowsAtOnce = 256;
/// In units. The squares of larger cells could overflow, and of smaller ones be slow subnormals.
constexpr double kLargestCell = 1e15;
constexpr double kSmallestCell = 1e-15;

double middle_of(std::vector<double> values) {
  const auto middle = values.begin() + count(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

Matrix evenly_sampled(const Matrix& X) {
  std::vector<int> rows(std::min(X.rows, kSampledRows));
  for (int i = 0; i < count(rows); ++i) rows[i] = static_cast<int>(1LL * i * X.rows / count(rows));
  return take_rows(X, rows);
}

Point typical_row(const Matrix& sample) {
  Point typical(sample.cols);
  std::vector<double> column(sample.rows);
  for (int j = 0; j < sample.cols; ++j) {
    for (int i = 0; i < sample.rows; ++i) column[i] = sample(i, j);
    typical[j] = middle_of(column);
  }
  return typical;
}

/// The median distance from `origin` among the rows that lie off it; 0 if none does.
double typical_distance(const Matrix& rows, const Point& origin) {
  std::vector<double> squares(rows.rows);
  for (int i = 0; i < rows.rows; ++i)
    squares[i] = squared_distance(rows.row(i), origin.data(), rows.cols);
  std::erase(squares, 0.0);
  return squares.empty() ? 0 : std::sqrt(middle_of(std::move(squares)));
}

float narrowed(double x) {
  if (std::abs(x) < kSmallestCell) return 0;
  return static_cast<float>(std::clamp(x, -kLargestCell, kLargestCell));
}

template <std::size_t Count>
void squared_gaps(const float* row, std::array<const float*, Count> others, int stride,
                  double* gaps) {
  std::array<Quad, Count> totals{};
  for (int j = 0; j < stride; j += kLanes) {
    const Quad own = floats::load(row + j);
    for (std::size_t other = 0; other < Count; ++other) {
      const Quad side = own - floats::load(others[other] + j);
      totals[other] += side * side;
    }
  }
  for (std::size_t other = 0; other < Count; ++other) gaps[other] = floats::sum(totals[other]);
}

}  // namespace

Run RoughRows::build(const Matrix& X, Metric metric) {
  X_ = &X;
  metric_ = std::move(metric);
  if (!metric_.is_squared()) co_return;
  const Matrix sample = metric_.embed(evenly_sampled(X));
  const Point origin = typical_row(sample);
  unit_ = typical_distance(sample, origin);
  stride_ = (sample.cols + kLanes - 1) / kLanes * kLanes;
  cells_.reserve(static_cast<std::size_t>(X.rows) * stride_);
  for (int first = 0; first < X.rows; first += kRowsAtOnce) {
    const Matrix some =
        metric_.embed(rows_between(X, first, std::min(first + kRowsAtOnce, X.rows)));
    // If the sample is one pile, the first rows that lie off it give the unit.
    if (unit_ == 0) unit_ = typical_distance(some, origin);
    const double scale = unit_ > 0 ? 1 / unit_ : 0;
    cells_.resize(static_cast<std::size_t>(first + some.rows) * stride_);
    for (int i = 0; i < some.rows; ++i) {
      float* const row = &cells_[static_cast<std::size_t>(first + i) * stride_];
      for (int j = 0; j < some.cols; ++j) row[j] = narrowed((some(i, j) - origin[j]) * scale);
    }
    co_yield Checkpoint{};
  }
}

void RoughRows::gaps(int row, const int* others, int size, double* gaps) const {
  if (!metric_.is_squared()) {
    for (int i = 0; i < size; ++i)
      gaps[i] = metric_.reduced(X_->row(row), X_->row(others[i]), X_->cols);
    return;
  }
  const auto other = [&](int i) { return cells(others[i]); };
  int i = 0;
  for (; i + 4 <= size; i += 4) {
    squared_gaps<4>(cells(row), {other(i), other(i + 1), other(i + 2), other(i + 3)}, stride_,
                    gaps + i);
  }
  if (i + 2 <= size) {
    squared_gaps<2>(cells(row), {other(i), other(i + 1)}, stride_, gaps + i);
    i += 2;
  }
  if (i < size) squared_gaps<1>(cells(row), {other(i)}, stride_, gaps + i);
}

}  // namespace cp::inline spatial
