#include "cluster/mixture/attributes.hpp"

#include <algorithm>
#include <cmath>

#include "core/message.hpp"
#include "declaration/arguments.hpp"
#include "linalg/dense.hpp"

namespace cp::inline cluster {
namespace {

constexpr Attribute<std::vector<double>> kWeights{"weights_"};
constexpr Attribute<Value> kCovariances{"covariances_"};
constexpr Attribute<Value> kWhiteners{"precisions_cholesky_"};
constexpr Attribute<std::vector<double>> kLogPeaks{"_log_peaks"};
constexpr Attribute<std::vector<double>> kSizes{"_sizes"};

std::vector<int> single_shape(CovarianceType type, int columns) {
  if (type == CovarianceType::spherical) return {};
  return std::vector<int>(type == CovarianceType::diag ? 1 : 2, columns);
}

std::vector<int> stacked_shape(CovarianceType type, int components, int columns) {
  std::vector<int> shape = single_shape(type, columns);
  if (type != CovarianceType::tied) shape.insert(shape.begin(), components);
  return shape;
}

Value stack(const Mixture& mixture, CovarianceType type, Matrix (*part)(const Component&)) {
  std::vector<double> data;
  for (const Component& component : mixture) {
    const Matrix A = part(component);
    const int entries = type == CovarianceType::spherical ? 1 : count(A.data);
    data.insert(data.end(), A.data.begin(), A.data.begin() + entries);
    if (type == CovarianceType::tied) break;
  }
  return {std::move(data), stacked_shape(type, count(mixture), count(mixture[0].mean))};
}

Matrix unstack(const Value& stacked, CovarianceType type, int component, int columns) {
  if (stacked.is_number()) return {1, columns, stacked.number()};
  if (type == CovarianceType::spherical) return {1, columns, stacked.reals()[component]};
  Matrix A(covariance_rows(type, columns), columns);
  const double* from = stacked.matrix().row(type == CovarianceType::tied ? 0 : component);
  std::copy_n(from, A.data.size(), A.data.begin());
  return A;
}

bool is_symmetric(const Matrix& A) {
  for (int i = 0; i < A.rows; ++i) {
    for (int j = 0; j < i; ++j) {
      if (std::abs(A(i, j) - A(j, i)) > 1e-5 * std::sqrt(A(i, i) * A(j, j))) return false;
    }
  }
  return true;
}

Component checked(Matrix A, std::string_view name) {
  Component component{.covariance = std::move(A)};
  if (whiten(component) && is_symmetric(component.covariance)) return component;
  throw Error(Error::kInvalidParameter,
              {"gaussian-mixture.error.definite", {{"name", std::string(name)}}});
}

Matrix flipped(const Matrix& A) {
  return A.rows == 1 ? A : transposed(A);
}

}  // namespace

Record mixture_attributes(const Mixture& mixture, CovarianceType type) {
  std::vector<double> weights;
  std::vector<double> log_peaks;
  std::vector<double> sizes;
  Matrix means(0, count(mixture[0].mean));
  for (const Component& component : mixture) {
    weights.push_back(component.weight);
    log_peaks.push_back(component.log_peak);
    sizes.push_back(component.size);
    means.append_row(component.mean.data());
  }
  const auto covariance = [](const Component& component) { return component.covariance; };
  const auto precision = [](const Component& component) {
    return inverse_from(component.whitener);
  };
  const auto cholesky = [](const Component& component) { return flipped(component.whitener); };
  return {kWeights(weights),
          kMeans(means),
          kCovariances(stack(mixture, type, covariance)),
          {"precisions_", stack(mixture, type, precision)},
          kWhiteners(stack(mixture, type, cholesky)),
          kLogPeaks(log_peaks),
          kSizes(sizes)};
}

bool holds_mixture(const Model& model, CovarianceType type, int components, int columns) {
  return model[kMeans].rows == components && model[kMeans].cols == columns &&
         model[kCovariances].shape() == stacked_shape(type, components, columns);
}

Mixture fitted_mixture(const Model& model, CovarianceType type) {
  const Matrix& means = model[kMeans];
  require_shape(kCovariances.name, model[kCovariances],
                stacked_shape(type, means.rows, means.cols));
  Mixture mixture(means.rows);
  for (int c = 0; c < means.rows; ++c) {
    mixture[c] = {.size = model[kSizes][c],
                  .weight = model[kWeights][c],
                  .mean = means.point(c),
                  .covariance = unstack(model[kCovariances], type, c, means.cols),
                  .whitener = flipped(unstack(model[kWhiteners], type, c, means.cols)),
                  .log_peak = model[kLogPeaks][c]};
  }
  return mixture;
}

Value single_covariance(const Matrix& covariance, CovarianceType type) {
  if (type == CovarianceType::spherical) return covariance.data[0];
  return {covariance.data, single_shape(type, covariance.cols)};
}

Matrix given_covariance(std::string_view name, const Value& given, CovarianceType type,
                        int columns) {
  require_shape(name, given, single_shape(type, columns));
  return checked(unstack(given, type, 0, columns), name).covariance;
}

std::vector<Matrix> given_covariances(const Value& precisions, CovarianceType type, int components,
                                      int columns) {
  std::vector<Matrix> covariances(components);
  require_shape("precisions_init", precisions, stacked_shape(type, count(covariances), columns));
  for (int c = 0; c < count(covariances); ++c) {
    const Matrix precision = unstack(precisions, type, c, columns);
    covariances[c] = inverse_from(checked(precision, "precisions_init").whitener);
  }
  return covariances;
}

}  // namespace cp::inline cluster
