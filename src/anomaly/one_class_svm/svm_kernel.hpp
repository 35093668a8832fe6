#pragma once

#include <cstdint>

#include "anomaly/scorer.hpp"
#include "spatial/point_columns.hpp"

namespace cp::inline anomaly {

struct SvmKernel {
  enum class Kind : std::uint8_t { rbf, linear, poly, sigmoid };
  Kind kind = Kind::rbf;
  double gamma = 1;
  double coef0 = 0;
  int degree = 3;
};

/// Computes the kernel between one place and many points at a time.
class KernelRows {
 public:
  KernelRows(const Matrix& points, const SvmKernel& kernel)
      : points_(points, {}), kernel_(kernel) {}

  /// Writes the kernel of `x` and each point i from `begin` to `end` in `out[i]`.
  void fill(const double* x, int begin, int end, double* out) const;
  /// About how many multiplications one value costs.
  double cost() const { return points_.columns() + 10; }

 private:
  PointColumns points_;
  SvmKernel kernel_;
};

/// Scores a row by the weighted sum of its kernels with some points.
class KernelExpansion final : public Scorer {
 public:
  KernelExpansion(const Matrix& points, std::vector<double> weights, const SvmKernel& kernel)
      : rows_(points, kernel), weights_(std::move(weights)) {}

  Run score(const Matrix& X, std::vector<double>& scores) const override;

 private:
  KernelRows rows_;
  std::vector<double> weights_;
};

/// The places of the weights that are above 0.
std::vector<int> support_of(const std::vector<double>& weights);
/// The expansion over those rows of `X` whose weight is above 0.
KernelExpansion expansion_of(const Matrix& X, std::vector<double> weights, const SvmKernel& kernel);

}  // namespace cp::inline anomaly
