#include "anomaly/one_class_svm/svm_kernel.hpp"

#include <algorithm>
#include <cmath>

#include "core/pace.hpp"
#include "linalg/vector_math.hpp"
#include "linalg/vectors.hpp"

namespace cp::inline anomaly {

void KernelRows::fill(const double* x, int begin, int end, double* out) const {
  using Kind = SvmKernel::Kind;
  const auto [kind, gamma, coef0, degree] = kernel_;
  if (kind == Kind::rbf) {
    points_.reduced_from(x, begin, end, out);
    int i = begin;
    for (; i + 2 <= end; i += 2) simd::store(out + i, simd::exp(simd::load(out + i) * -gamma));
    if (i < end) out[i] = simd::exp(simd::splat(out[i] * -gamma))[0];
    return;
  }
  std::fill(out + begin, out + end, 0.0);
  for (int j = 0; j < points_.columns(); ++j) {
    add_scaled(out + begin, x[j], points_.column(j) + begin, end - begin);
  }
  if (kind == Kind::linear) return;
  for (int i = begin; i < end; ++i) {
    const double inner = gamma * out[i] + coef0;
    out[i] = kind == Kind::poly ? std::pow(inner, degree) : std::tanh(inner);
  }
}

Run KernelExpansion::score(const Matrix& X, std::vector<double>& scores) const {
  scores.resize(X.rows);
  const int size = count(weights_);
  std::vector<double> kernels(size);
  Pace pace;
  for (int i = 0; i < X.rows; ++i) {
    rows_.fill(X.row(i), 0, size, kernels.data());
    scores[i] = dot(kernels.data(), weights_.data(), size);
    if (pace.due(size * rows_.cost())) co_yield Checkpoint{};
  }
}

std::vector<int> support_of(const std::vector<double>& weights) {
  std::vector<int> support;
  for (int i = 0; i < count(weights); ++i) {
    if (weights[i] > 0) support.push_back(i);
  }
  return support;
}

KernelExpansion expansion_of(const Matrix& X, std::vector<double> weights,
                             const SvmKernel& kernel) {
  const Matrix points = take_rows(X, support_of(weights));
  std::erase(weights, 0.0);
  return {points, std::move(weights), kernel};
}

}  // namespace cp::inline anomaly
