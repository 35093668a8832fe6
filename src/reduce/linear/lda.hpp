#pragma once

#include <span>
#include <vector>

#include "core/matrix.hpp"
#include "core/run.hpp"

// Linear discriminant analysis (Fisher 1936, Rao 1948): make the spread within the classes round,
// then find the principal axes of the class means. It costs one PCA of the data. Each axis has its
// largest entry positive, where scikit-learn leaves the signs to LAPACK.
namespace cp::inline reduce {

struct LdaOptions {
  /// One a class, adding up to 1.
  std::vector<double> priors;
  /// Singular values below this count as zero.
  double tol = 1e-4;
  bool with_covariance = false;
};

struct LdaResult {
  /// A row a class.
  Matrix means;
  /// Their mean, weighted by the priors.
  Point centre;
  /// A row an axis, scaled so that the classes have variance 1 along it. Empty if no class varies.
  Matrix axes;
  /// The class means along the axes.
  Matrix places;
  /// Of the variance between the classes, along each axis.
  std::vector<double> shares;
  /// Within the classes, weighted by the priors.
  Matrix covariance;
};

/// `classes` numbers the class of each row. Each class has a row, and some class has two.
Run lda(const Matrix& X, std::span<const int> classes, const LdaOptions& options,
        LdaResult& result);

/// The logarithm of each class's posterior, up to a constant a row, from coordinates on the axes.
Matrix class_scores(const Matrix& coordinates, const Matrix& places,
                    std::span<const double> priors);

}  // namespace cp::inline reduce
