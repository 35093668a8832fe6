// What PCA and IncrementalPCA share: their attributes and their methods.
#include <algorithm>
#include <cmath>
#include <limits>

#include "declaration/result_size.hpp"
#include "linalg/dense.hpp"
#include "linalg/eigen/singular.hpp"
#include "linalg/products.hpp"
#include "reduce/linear/declarations.hpp"
#include "reduce/linear/principal_axes.hpp"

namespace cp::inline reduce {
namespace {

constexpr Attribute<double> kNoiseVariance{"noise_variance_"};

struct Settings {
  bool whiten = false;
};

// The components, each times its deviation to some power if the model whitens.
Matrix scaled_axes(const Arguments& arguments, const Model& model, double power) {
  Matrix axes = model[kComponents];
  if (!arguments.read<Settings>().whiten) return axes;
  const Point& variances = model[kVariances];
  // An axis without variance holds only rounding errors, which must not be magnified.
  const double least = std::pow(100 * std::numeric_limits<double>::epsilon(), 2) * variances[0];
  for (int a = 0; a < axes.rows; ++a) {
    const double factor = variances[a] > least ? std::pow(variances[a], power / 2) : 1;
    for (int j = 0; j < axes.cols; ++j) axes(a, j) *= factor;
  }
  return axes;
}

Value transform(const Arguments& arguments, Model& model) {
  return projected(arguments.X(), model[kMean], scaled_axes(arguments, model, -1));
}

Value inverse_transform(const Arguments& arguments, Model& model) {
  const Matrix axes = scaled_axes(arguments, model, 1);
  const Matrix& Z = reduced_input(arguments, axes.rows);
  require_cells(Z.rows, axes.cols);
  return plus_row(projected(Z, {}, transposed(axes)), model[kMean]);
}

Value reconstruction_error(const Arguments& arguments, Model& model) {
  std::vector<double> errors;
  reconstruction_errors(arguments.X(), model[kMean], model[kComponents], errors).finish();
  return errors;
}

Value get_covariance(const Arguments& arguments, Model& model) {
  require_cells(model[kColumns], model[kColumns]);
  return gaussian_of(arguments, model).covariance_power(1);
}

Value get_precision(const Arguments& arguments, Model& model) {
  require_cells(model[kColumns], model[kColumns]);
  const ProbabilisticPca gaussian = gaussian_of(arguments, model);
  if (gaussian.is_singular()) throw Error(Error::kInvalidData, {"pca.error.singular"});
  return gaussian.covariance_power(-1);
}

}  // namespace

ProbabilisticPca gaussian_of(const Arguments& arguments, const Model& model) {
  ProbabilisticPca gaussian{model[kMean], model[kComponents], model[kVariances],
                            model[kNoiseVariance]};
  // A whitening model's axes are stretched by their deviations once more, as in scikit-learn.
  const bool whiten = arguments.read<Settings>().whiten;
  for (double& variance : gaussian.variances) {
    const double signal = std::max(variance - gaussian.noise_variance, 0.0);
    variance = gaussian.noise_variance + signal * (whiten ? variance : 1);
  }
  return gaussian;
}

void store_axes(const PcaResult& result, double rows, Model& model) {
  const int k = result.components.rows;
  Point variances(k);
  Point shares(k);
  Point singular_values(k);
  for (int a = 0; a < k; ++a) {
    variances[a] = result.variances[a];
    shares[a] = result.share(a);
    singular_values[a] = std::sqrt(variances[a] * (rows - 1));
  }
  model.attributes.merge({kComponents(result.components),
                          kVariances(variances),
                          kVarianceShares(shares),
                          {"singular_values_", singular_values},
                          kMean(result.mean),
                          kAxisCount(k),
                          kNoiseVariance(result.noise_variance)});
}

int read_axis_count(const Arguments& arguments, int rows, int columns, const char* too_many) {
  const Value& given = arguments.read<Reduction>().n_components;
  const int limit = std::min(rows, columns);
  if (given.is_none()) return limit;
  const Record values{{"value", given}, {"rows", rows}, {"columns", columns}, {"limit", limit}};
  if (given.number() != std::floor(given.number())) {
    throw Error(Error::kInvalidParameter, {"pca.error.fraction", values});
  }
  if (given.number() > limit) throw Error(Error::kInvalidParameter, {too_many, values});
  return given.integer();
}

Run plane_of(const Arguments& arguments, const Model& model, Matrix& plane) {
  Matrix axes = scaled_axes(arguments, model, -1);
  keep_rows(axes, 2);
  co_await project_rows(arguments.X(), model[kMean], axes, plane);
}

Estimator principal_axes(const char* id, const char* name, Parameters parameters) {
  parameters.push_back(parameter("whiten", &Settings::whiten, {.initial = false}));
  parameters.back().control.place = Control::Place::more;
  parameters.push_back(flag_parameter("copy", true));
  Estimator estimator = linear_reducer(id, name, "decomposition", std::move(parameters));
  estimator.outputs = {
      kComponents, kVariances, kVarianceShares, {"singular_values_", "Float64Array"},
      kMean,       kAxisCount, kNoiseVariance};
  estimator.methods = {
      matrix_method("transform", transform),
      inverse_method(inverse_transform),
      {"reconstruction_error", {{samples_input()}, {}, "Float64Array"}, reconstruction_error},
      {"get_covariance", {{}, {}, "Tensor"}, get_covariance},
      {"get_precision", {{}, {}, "Tensor"}, get_precision}};
  return estimator;
}

}  // namespace cp::inline reduce
