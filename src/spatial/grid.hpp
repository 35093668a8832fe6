#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/matrix.hpp"
#include "core/run.hpp"

namespace cp {

/// Points of the plane, sorted into square cells. Only cells that hold points exist, and wide
/// empty bands may be left out, so a far outlier costs little. Cells are numbered line by line, and
/// their points are stored in that order: the cells beside one another in a line, and their points,
/// are each one run.
class Grid {
 public:
  /// How many cells away a `Sweep` can look.
  static constexpr int kMaxReach = 3;
  /// The share of a side by which rounding may misplace a point.
  static constexpr double kPlacingError = 1e-6;

  /// `X` has one column or two, and `side` is positive.
  Run build(const Matrix& X, double side);

  int cell_count() const { return count(keys_) - 1; }
  /// A cell's rows of `points()` end where those of the next cell start.
  int start(int cell) const { return starts_[cell]; }
  /// Always two columns.
  const Matrix& points() const { return points_; }
  /// For each row of `points()`, its row in `X`. They ascend within a cell.
  const std::vector<int>& order() const { return order_; }

  struct Cells {
    int begin = 0;
    int end = 0;
  };

  /// A block of cells around a cell: for each number of lines away, how far it reaches to either
  /// side, or -1 if it has no such line.
  using Stencil = std::array<int, kMaxReach + 1>;

  /// Finds what a stencil covers around ascending cells, in constant time each on average.
  class Sweep {
   public:
    Sweep(const Grid& grid, const Stencil& stencil) : keys_(grid.keys_.data()), stencil_(stencil) {}

    /// `line` is relative to the cell's own, and at most `kMaxReach` either way.
    Cells around(int cell, int line) {
      const int reach = stencil_[line < 0 ? -line : line];
      if (reach < 0) return {};
      const std::int64_t middle = keys_[cell] + line * kLineStride;
      Cells& cells = last_[line + kMaxReach];
      while (keys_[cells.begin] < middle - reach) ++cells.begin;
      while (keys_[cells.end] <= middle + reach) ++cells.end;
      return cells;
    }

   private:
    const std::int64_t* keys_;
    Stencil stencil_;
    std::array<Cells, 2 * kMaxReach + 1> last_{};
  };

  /// A row of `X`, with its column and line.
  struct Placed {
    std::array<int, 2> cell;
    int row;
  };

 private:
  static constexpr std::int64_t kLineStride = std::int64_t{1} << 32;

  void store(const Matrix& X, const std::vector<Placed>& items);

  Matrix points_;
  std::vector<int> order_;
  // Line × stride + column. Both end in a sentinel.
  std::vector<std::int64_t> keys_;
  std::vector<int> starts_;
};

}  // namespace cp
