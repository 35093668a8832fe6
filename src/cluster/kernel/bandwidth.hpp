#pragma once

#include "core/matrix.hpp"
#include "core/run.hpp"

namespace cp::inline cluster {

/// The quantile that scikit-learn's mean shift estimates its bandwidth with.
inline constexpr double kUsualQuantile = 0.3;

/// The neighbour that a quantile of the rows reaches, the point itself counting as the first.
int neighbour_rank(int rows, double quantile);

/// The mean distance from a row to its `rank`-th nearest, itself counting as the first.
/// That distance changes no faster than the row moves, so each row searches only a thin ring
/// around the answer of the one before. Cost: about O(n^1.5) in the plane, and O(n²) at worst.
Run mean_neighbour_distance(const Matrix& X, int rank, double& distance);

/// A positive radius that gives mean shift a good start on any data, from a few hundred rows.
double usable_bandwidth(const Matrix& X);

/// Rules of thumb for a density estimate. As in scikit-learn, the first two ignore the data's
/// scale.
double scott_bandwidth(const Matrix& X);
double silverman_bandwidth(const Matrix& X);
/// 1.06 σ n^(-1/5), where σ² is the sample variance, averaged over the columns. 0 for one row.
double textbook_bandwidth(const Matrix& X);

}  // namespace cp::inline cluster
