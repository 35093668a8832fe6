#pragma once

#include <string_view>
#include <vector>

#include "cluster/mixture/mixture.hpp"
#include "declaration/model.hpp"

// Between components and scikit-learn's arrays, whose shapes depend on the covariance type.
namespace cp::inline cluster {

/// `weights_`, `means_`, `covariances_`, `precisions_`, `precisions_cholesky_`, and what else
/// `fitted_mixture` needs.
Record mixture_attributes(const Mixture& mixture, CovarianceType type);
/// Whether a fitted model's mixture has this shape.
bool holds_mixture(const Model& model, CovarianceType type, int components, int columns);
Mixture fitted_mixture(const Model& model, CovarianceType type);

/// One component's matrix, as `covariance_prior_` has it.
Value single_covariance(const Matrix& covariance, CovarianceType type);
/// The reverse, for an argument. Refuses a wrong shape, or one that is not positive definite.
Matrix given_covariance(std::string_view name, const Value& given, CovarianceType type,
                        int columns);
/// The inverses of `precisions_init`, checked in the same way.
std::vector<Matrix> given_covariances(const Value& precisions, CovarianceType type, int components,
                                      int columns);

}  // namespace cp::inline cluster
