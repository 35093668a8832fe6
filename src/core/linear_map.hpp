#pragma once

#include "core/marks.hpp"

namespace cp {

/// x becomes `to + matrix (x - from)`.
struct LinearMap {
  Matrix matrix;
  Point from;
  Point to;

  /// Coordinates that `x` lacks count as those of `from`.
  Point operator()(std::span<const double> x) const;
  Matrix operator()(const Matrix& rows) const;
  /// Maps places, lines and Gaussians. Balls, regions and heat are left out: points that were
  /// outside them could seem to be inside.
  void carry(Marks& marks) const;
};

}  // namespace cp
