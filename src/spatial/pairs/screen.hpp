#pragma once

#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "core/matrix.hpp"

// Bounds on Euclidean distances, from 16-bit integers, whose products are four times as quick as
// float64's. A search rules most pairs out by their bounds and measures the rest, so it stays
// exact.
//
// A row x of d columns is kept as y = origin + s q. Its *step* s is |x − origin| / 32,000, and q is
// (x − origin) / s rounded to integers. Then for rows a and b:
//
// 1. Rounding moves each column by at most s / 2, so |x − y| ≤ s √d / 2. By the triangle inequality
//    |xa − xb| is within (sa + sb) √d / 2 of the *estimate* |ya − yb|.
// 2. The estimate's square is sa² qa·qa + sb² qb·qb − 2 sa sb qa·qb. Since |q| ≤ 32,000 + √d / 2,
//    each entry fits in 16 bits, and by Cauchy and Schwarz each partial sum fits in 32: it is
//    exact.
// 3. Evaluating that square in float64 errs by under 1e-15 (|ya − origin| + |yb − origin|)², so its
//    root errs by under 0.002 (sa + sb). Centring and `squared_distance` round by far less. No step
//    is below 1e-145, so this covers underflow too.
//
// So with an *error* of s (√d / 2 + 1) for each row, a distance as float64 computes it lies
// strictly between the *floor*, which is the estimate less both errors, and the floor plus twice
// both errors. Each row has its own step, so a wild row loosens only its own bounds.
namespace cp::inline spatial {

/// Pairs of a query and a point, and the floor of each, which may be negative.
struct ClosePairs {
  std::vector<int> queries;
  std::vector<int> points;
  std::vector<double> floors;

  auto fields() { return std::tie(queries, points, floors); }
};

class Screen {
 public:
  /// With fewer columns, measuring a pair costs little more than bounding it.
  static constexpr int kLeastColumns = 12;
  /// Rows are read in groups of this many, so arrays with an entry a row need as many spare.
  static constexpr int kGroup = 4;

  Screen() = default;
  /// All rows are at the origin until they are set. Screens that meet must have the same origin.
  Screen(Point origin, int rows);
  /// An empty origin stands for the median of a few rows, which an offset moves and wild rows do
  /// not.
  explicit Screen(const Matrix& X, Point origin = {});

  int rows() const { return count(steps_) - kGroup; }
  const Point& origin() const { return origin_; }
  double error(int row) const { return error_in_steps_ * steps_[row]; }
  void set(int row, const double* x);
  /// Adds a row, as it was rounded and less the origin, to `sum`.
  void add_offset(int row, double* sum) const;
  /// A screen of those rows, in that order.
  Screen with_rows(std::span<const int> rows) const;

  /// Writes from `floors[0]` on the floor, or 0 if that is more, from a row of `other` to each row
  /// from `begin` to `end`.
  void floors_from(const Screen& other, int row, int begin, int end, double* floors) const;
  /// The same from several rows, which is a third quicker. The result has a row for each, and some
  /// spare columns.
  Matrix floors_from(const Screen& other, std::span<const int> rows, int begin, int end) const;

  /// Adds the pairs of the group of rows at `first` with the rows of `points` from `begin` to
  /// `end`, an even number, whose floor is within the row's reach. If `points` is this screen, the
  /// reach of either row counts, and only pairs in ascending order.
  void list_close(int first, const Screen& points, int begin, int end, const double* reaches,
                  ClosePairs& pairs) const;

  auto fields() { return std::tie(origin_, width_, error_in_steps_, codes_, steps_, squares_); }

 private:
  const std::int16_t* codes(int row) const { return codes_.data() + row * width_; }
  /// Turns the products of a row of `other` with the groups from `begin` on into floors.
  void products_to_floors(const Screen& other, int row, int begin, int end, const void* products,
                          double* floors) const;

  Point origin_;
  /// The columns, rounded up to whole vectors.
  int width_ = 0;
  double error_in_steps_ = 0;
  std::vector<std::int16_t> codes_;
  std::vector<double> steps_;
  /// s² q·q.
  std::vector<double> squares_;
};

}  // namespace cp::inline spatial
