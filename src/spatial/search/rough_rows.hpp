#pragma once

#include <vector>

#include "core/run.hpp"
#include "spatial/metric.hpp"

namespace cp::inline spatial {

/// Rows that are quick to measure, to about six digits. Euclidean and angular rows are kept in
/// float32, around a typical row and in units of a typical distance from it, so that neither an
/// offset nor a wild row costs the others any precision. Other metrics read `X` itself.
class RoughRows {
 public:
  /// `X` must outlive this.
  Run build(const Matrix& X, Metric metric);

  int size() const { return X_->rows; }
  /// The multiplications that one gap costs.
  int cost() const { return X_->cols * (metric_.is_squared() ? 1 : 4); }
  /// Sets `gaps[i]` to the gap between `row` and `others[i]`. Gaps order pairs as distances do.
  void gaps(int row, const int* others, int size, double* gaps) const;
  double distance(double gap) const { return metric_.from_reduced(gap * unit_ * unit_); }

 private:
  const float* cells(int row) const {
    return cells_.data() + static_cast<std::size_t>(row) * stride_;
  }

  const Matrix* X_ = nullptr;
  Metric metric_;
  double unit_ = 1;
  /// The columns, and zeros up to a multiple of the lanes.
  int stride_ = 0;
  std::vector<float> cells_;
};

}  // namespace cp::inline spatial
