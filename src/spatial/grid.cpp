#include "spatial/grid.hpp"

#include <algorithm>
#include <limits>

#include "spatial/paced_sort.hpp"

namespace cp {
namespace {

// Beyond this, rounding would exceed `kPlacingError`.
constexpr double kMaxCellsAcross = 1 << 29;
constexpr int kDigitBits = 11;
constexpr int kDigits = 1 << kDigitBits;

using Placed = Grid::Placed;

// One stable pass of a radix sort.
[[gnu::noinline]] void sort_by_digit(const std::vector<Placed>& from, std::vector<Placed>& to,
                                     int axis, int shift) {
  const auto digit = [=](const Placed& item) { return (item.cell[axis] >> shift) & (kDigits - 1); };
  std::array<int, kDigits + 1> starts{};
  for (const Placed& item : from) ++starts[digit(item) + 1];
  for (int d = 0; d < kDigits; ++d) starts[d + 1] += starts[d];
  for (const Placed& item : from) to[starts[digit(item)]++] = item;
}

// Numbers the cells along an axis afresh after each gap that no stencil can span.
Run place_in_bands(const Matrix& X, int axis, double side, std::vector<Placed>& items,
                   int& last_cell) {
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
    items[i].row = i;
    items[i].cell[axis] = cell_of(X(i, axis), static_cast<int>(after - starts.begin()) - 1);
    if (i % (1 << 16) == 0) co_yield Checkpoint{};
  }
}

// Returns the last cell.
[[gnu::noinline]] int place_evenly(const Matrix& X, int axis, const Bounds& bounds, double side,
                                   std::vector<Placed>& items) {
  const auto cell_of = [low = bounds.low[axis], scale = 1 / side](double x) {
    return static_cast<int>((x - low) * scale);
  };
  const double* x = X.row(0) + axis;
  int row = 0;
  for (const int columns = X.cols; Placed& item : items) {
    item.cell[axis] = cell_of(x[row * columns]);
    item.row = row++;
  }
  return cell_of(bounds.high[axis]);
}

}  // namespace

Run Grid::build(const Matrix& X, double side) {
  const Bounds bounds = bounds_of(X);
  std::vector<Placed> items(X.rows);
  std::array<int, 2> last_cells{};
  for (int axis = 0; axis < X.cols; ++axis) {
    if ((bounds.high[axis] - bounds.low[axis]) / side < kMaxCellsAcross) {
      last_cells[axis] = place_evenly(X, axis, bounds, side, items);
    } else {
      co_await place_in_bands(X, axis, side, items, last_cells[axis]);
    }
  }
  std::vector<Placed> spare(X.rows);
  for (int axis = 0; axis < X.cols; ++axis) {
    for (int rest = last_cells[axis], shift = 0; rest > 0;
         rest >>= kDigitBits, shift += kDigitBits) {
      co_yield Checkpoint{};
      sort_by_digit(items, spare, axis, shift);
      items.swap(spare);
    }
  }
  spare = std::vector<Placed>();
  co_yield Checkpoint{};
  store(X, items);
}

[[gnu::noinline]] void Grid::store(const Matrix& X, const std::vector<Placed>& items) {
  points_ = Matrix(X.rows, 2);
  order_.resize(X.rows);
  int cells = 0;
  std::int64_t previous = -1;
  const auto key = [&](int i) { return items[i].cell[1] * kLineStride + items[i].cell[0]; };
  for (int i = 0; i < X.rows; ++i) {
    const int row = order_[i] = items[i].row;
    points_(i, 0) = X(row, 0);
    if (X.cols == 2) points_(i, 1) = X(row, 1);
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

}  // namespace cp
