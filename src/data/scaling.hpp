#pragma once

#include "core/matrix.hpp"

// Scalers map each column by a straight line of its own, in O(rows × columns).
namespace cp::inline data {

/// The mean and the population variance of each column, over the rows seen so far.
struct ColumnMoments {
  double rows = 0;
  Point mean;
  Point variance;

  /// Takes in more rows, by the pairwise update of Chan, Golub and LeVeque (1979).
  void add(const Matrix& X);
};

/// `spread`, or 1 if it is no more than the rounding error of numbers as large as `level`.
double usable_spread(double spread, double level);

/// x becomes `(x - origin) / unit + start`.
struct Scaling {
  Point origin;
  Point unit;
  double start = 0;

  Matrix apply(Matrix X) const;
  Matrix undo(Matrix X) const;
};

}  // namespace cp::inline data
