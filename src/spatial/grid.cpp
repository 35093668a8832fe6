#include "spatial/grid.hpp"

#include <algorithm>
#include <limits>

namespace cp {
namespace {

constexpr double kMaxCellsAcross = 1 << 29;
constexpr int kDigitBits = 11;
constexpr int kDigits = 1 << kDigitBits;

struct Placed {
  std::array<int, 2> cell;
  int row;
};

// One stable pass of a radix sort.
void sort_by_digit(const std::vector<Placed>& from, std::vector<Placed>& to, int axis, int shift) {
  const auto digit = [=](const Placed& item) { return (item.cell[axis] >> shift) & (kDigits - 1); };
  std::array<int, kDigits + 1> starts{};
  for (const Placed& item : from) ++starts[digit(item) + 1];
  for (int d = 0; d < kDigits; ++d) starts[d + 1] += starts[d];
  for (const Placed& item : from) to[starts[digit(item)]++] = item;
}

std::vector<Placed> sorted_by_cell(const Matrix& X, const Bounds& bounds, double side) {
  const double scale = 1 / side;
  const auto place = [&](double x, int axis) {
    return static_cast<int>((x - bounds.low[axis]) * scale);
  };
  std::vector<Placed> items(X.rows);
  for (int i = 0; i < X.rows; ++i) {
    items[i] = {{place(X(i, 0), 0), X.cols == 2 ? place(X(i, 1), 1) : 0}, i};
  }
  std::vector<Placed> spare(X.rows);
  for (int axis = 0; axis < X.cols; ++axis) {
    int shift = 0;
    for (int rest = place(bounds.high[axis], axis); rest > 0; rest >>= kDigitBits) {
      sort_by_digit(items, spare, axis, shift);
      items.swap(spare);
      shift += kDigitBits;
    }
  }
  return items;
}

}  // namespace

bool Grid::suits(const Bounds& bounds, double side) {
  return side > 0 && bounds.longest_side() / side < kMaxCellsAcross;
}

Grid::Grid(const Matrix& X, const Bounds& bounds, double side) {
  const std::vector<Placed> items = sorted_by_cell(X, bounds, side);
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
