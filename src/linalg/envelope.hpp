#pragma once

#include <cstddef>
#include <vector>

#include "core/run.hpp"

namespace cp::inline linalg {

/// The lower triangle of a symmetric matrix, each row stored from its first non-zero to the
/// diagonal. Cholesky's factor fits in the same places (Jennings 1966).
class Envelope {
 public:
  /// All zero. `first[i]` is the first column that row i stores, at most i.
  explicit Envelope(std::vector<int> first);

  double& operator()(int i, int j) { return values_[diagonal_[i] - (i - j)]; }
  /// Replaces the matrix, which is positive definite, by its Cholesky factor.
  Run factorise();
  /// After `factorise`: replaces `x` by A⁻¹x.
  void solve(double* x) const;

 private:
  const double* at(int i, int j) const { return &values_[diagonal_[i] - (i - j)]; }
  void factorise_row(int i);

  std::vector<int> first_;
  std::vector<std::size_t> diagonal_;
  std::vector<double> values_;
};

}  // namespace cp::inline linalg
