#include "spatial/search/grid.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "core/pace.hpp"
#include "spatial/paced_sort.hpp"

namespace cp::inline spatial {
namespace {

// Beyond this, rounding would exceed `kPlacingError`.
constexpr double kMaxCellsAcross = 1 << 29;
constexpr int kMostDigitBits = 17;
constexpr int kMostKeysPerPoint = 4;

using Placed = Grid::Placed;

// One stable pass of a radix sort.
[[gnu::noinline]] void sort_by_digit(const std::vector<Placed>& from, Placed* to, int shift,
                                     int bits) {
  const int mask = (1 << bits) - 1;
  const auto digit = [=](const Placed& item) { return static_cast<int>(item.key >> shift) & mask; };
  std::vector<int> starts(mask + 2);
  for (const Placed& item : from) ++starts[digit(item) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const Placed& item : from) to[starts[digit(item)]++] = item;
}

// Both ways of placing add each point's cell along an axis, times a stride, to its key.

// Numbers the cells along an axis afresh after each gap that no stencil can span.
Run place_in_bands(const Matrix& X, int axis, double side, std::int64_t stride,
                   std::vector<Placed>& items, int& last_cell) {
  std::vector<double> values(X.rows);
  for (int i = 0; i < X.rows; ++i) values[i] = X(i, axis);
  co_await paced_sort(std::span(values));
  std::vector<double> starts{values[0]};
  std::vector<int> first_cells{0};
  const auto cell_of = [&](double x, int band) {
    return first_cells[band] + static_cast<int>((x - starts[band]) / side);
  };
  for (int i = 1; i < X.rows; ++i) {
    if (values[i] - values[i - 1] <= (Grid::kMaxReach + 1) * side) continue;
    first_cells.push_back(cell_of(values[i - 1], count(starts) - 1) + Grid::kMaxReach + 1);
    starts.push_back(values[i]);
  }
  last_cell = cell_of(values.back(), count(starts) - 1);
  for (int i = 0; i < X.rows; ++i) {
    const auto after = std::upper_bound(starts.begin(), starts.end(), X(i, axis));
    items[i].key += stride * cell_of(X(i, axis), static_cast<int>(after - starts.begin()) - 1);
    if (i % kTurnsBetweenCheckpoints == 0) co_yield Checkpoint{};
  }
}

// Returns the last cell.
[[gnu::noinline]] int place_evenly(const Matrix& X, int axis, const Bounds& bounds, double side,
                                   std::int64_t stride, std::vector<Placed>& items) {
  const auto cell_of = [low = bounds.low[axis], scale = 1 / side](double x) {
    return static_cast<int>((x - low) * scale);
  };
  const double* x = X.row(0) + axis;
  for (int i = 0, columns = X.cols; Placed& item : items)
    item.key += stride * cell_of(x[columns * i++]);
  return cell_of(bounds.high[axis]);
}

}  // namespace

Run Grid::build(const Matrix& X, double side) {
  const Bounds bounds = bounds_of(X);
  std::vector<Placed> items(X.rows);
  for (int row = 0; Placed& item : items) item.row = row++;
  std::int64_t keys = 1;
  for (int axis = 0; axis < 2; ++axis) {
    line_stride_ = keys;
    int last_cell = 0;
    if (axis < X.cols && (bounds.high[axis] - bounds.low[axis]) / side < kMaxCellsAcross) {
      last_cell = place_evenly(X, axis, bounds, side, keys, items);
    } else if (axis < X.cols) {
      co_await place_in_bands(X, axis, side, keys, items, last_cell);
    }
    keys *= last_cell + 1 + 2 * kMaxReach;
  }

  // There are about as many digits as points at most, and each pass takes an equal share of the
  // bits.
  const int bits = std::bit_width(static_cast<std::uint64_t>(keys));
  const int most_bits = std::min<int>(kMostDigitBits, std::bit_width(X.data.size()));
  const int passes = (bits + most_bits - 1) / most_bits;
  const int digit_bits = (bits + passes - 1) / passes;
  std::vector<Placed> spare(X.rows);
  for (int shift = 0; shift < bits; shift += digit_bits) {
    co_yield Checkpoint{};
    sort_by_digit(items, spare.data(), shift, digit_bits);
    items.swap(spare);
  }
  spare = std::vector<Placed>();
  co_yield Checkpoint{};
  store(X, items);

  if (keys / kMostKeysPerPoint > X.rows) co_return;
  cells_before_.resize(keys + 1);
  for (int cell = 0; cell < cell_count(); ++cell) cells_before_[keys_[cell] + 1] = 1;
  std::partial_sum(cells_before_.begin(), cells_before_.end(), cells_before_.begin());
}

[[gnu::noinline]] void Grid::store(const Matrix& X, const std::vector<Placed>& items) {
  points_ = Matrix(X.rows, 2);
  order_.resize(X.rows);
  int cells = 0;
  std::int64_t previous = -1;
  const auto key = [placed = items.data(), margin = kMaxReach * (line_stride_ + 1)](int i) {
    return placed[i].key + margin;
  };
  const double* from = X.row(0);
  double* to = points_.row(0);
  for (int i = 0, rows = X.rows, columns = X.cols; i < rows; ++i) {
    const int row = order_[i] = items[i].row;
    to[2 * i] = from[row * columns];
    if (columns == 2) to[2 * i + 1] = from[2 * row + 1];
    cells += key(i) != previous ? 1 : 0;
    previous = key(i);
  }

  // Backwards, so that each cell is left with its first point and no branch is needed.
  keys_.assign(cells + 1, std::numeric_limits<std::int64_t>::max());
  starts_.assign(cells + 1, X.rows);
  for (int i = X.rows - 1, cell = cells - 1; i >= 0; --i) {
    cell -= key(i) != previous ? 1 : 0;
    keys_[cell] = previous = key(i);
    starts_[cell] = i;
  }
}

}  // namespace cp::inline spatial
