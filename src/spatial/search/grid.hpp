#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/matrix.hpp"
#include "core/run.hpp"

namespace cp::inline spatial {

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
    Sweep(const Grid& grid, const Stencil& stencil) : grid_(grid), stencil_(stencil) {}

    /// `line` is relative to the cell's own, and at most `kMaxReach` either way.
    Cells around(int cell, int line) {
      const int reach = stencil_[line < 0 ? -line : line];
      if (reach < 0) return {};
      const std::int64_t* keys = grid_.keys_.data();
      const std::int64_t middle = keys[cell] + line * grid_.line_stride_;
      if (!grid_.cells_before_.empty()) {
        const int* before = grid_.cells_before_.data() + static_cast<int>(middle);
        return {before[-reach], before[reach + 1]};
      }
      Cells& cells = last_[line + kMaxReach];
      while (keys[cells.begin] < middle - reach) ++cells.begin;
      while (keys[cells.end] <= middle + reach) ++cells.end;
      return cells;
    }

   private:
    const Grid& grid_;
    Stencil stencil_;
    std::array<Cells, 2 * kMaxReach + 1> last_{};
  };

  struct Placed {
    std::int64_t key;
    int row;
  };

 private:
  void store(const Matrix& X, const std::vector<Placed>& items);

  Matrix points_;
  std::vector<int> order_;
  // A cell's key is line × stride + column. Both count from a margin of `kMaxReach` empty cells.
  std::int64_t line_stride_ = 0;
  // Both end in a sentinel.
  std::vector<std::int64_t> keys_;
  std::vector<int> starts_;
  // For every possible key, the cells that have a lower one. Empty if there are too many keys.
  std::vector<int> cells_before_;
};

}  // namespace cp::inline spatial
