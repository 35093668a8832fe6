#include "cluster/mixture/sampling.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/eigen/eigenpairs.hpp"
#include "linalg/vectors.hpp"
#include "reduce/linear/binomial.hpp"

namespace cp::inline cluster {
namespace {

/// A row an axis, as long as the standard deviation along it. In the plane they point as LAPACK's
/// usually do: the first to the left, and the second up.
Matrix principal_axes(const Matrix& covariance) {
  Eigenpairs pairs = symmetric_eigenpairs(covariance);
  Matrix axes(covariance.rows, covariance.cols);
  for (int i = 0; i < axes.rows; ++i) {
    const double deviation = std::sqrt(std::max(pairs.values[i], 0.0));
    const double sign = (pairs.vectors(i, i) > 0) == (i > 0) ? 1 : -1;
    add_scaled(axes.row(i), sign * deviation, pairs.vectors.row(i), axes.cols);
  }
  return axes;
}

}  // namespace

MixtureSample sample_mixture(const Mixture& mixture, int rows, RandomState& random) {
  const int columns = count(mixture[0].mean);
  MixtureSample sample{Matrix(rows, columns), {}};
  double weight_left = 1;
  for (int c = 0; c < count(mixture); ++c) {
    const int rows_left = rows - count(sample.components);
    const double chance = std::clamp(mixture[c].weight / weight_left, 0.0, 1.0);
    const int size =
        c + 1 < count(mixture) && rows_left > 0 ? binomial(random, rows_left, chance) : rows_left;
    sample.components.insert(sample.components.end(), size, c);
    weight_left -= mixture[c].weight;
  }

  Matrix axes;
  for (int i = 0; i < rows; ++i) {
    const Component& component = mixture[sample.components[i]];
    const bool diagonal = component.covariance.rows == 1;
    const bool first = i == 0 || sample.components[i] != sample.components[i - 1];
    if (first && !diagonal) axes = principal_axes(component.covariance);
    sample.X.set_row(i, component.mean.data());
    for (int j = 0; j < columns; ++j) {
      const double normal = random.standard_normal();
      if (diagonal) {
        sample.X(i, j) += normal * std::sqrt(component.covariance.data[j]);
      } else {
        add_scaled(sample.X.row(i), normal, axes.row(j), columns);
      }
    }
  }
  return sample;
}

}  // namespace cp::inline cluster
