#include "reduce/linear/pca.hpp"

#include <algorithm>
#include <numeric>

#include "core/pace.hpp"
#include "linalg/eigen/singular.hpp"
#include "linalg/products.hpp"
#include "linalg/vectors.hpp"
#include "reduce/linear/probabilistic_pca.hpp"

namespace cp::inline reduce {
namespace {

bool is_randomised(const Matrix& X, const PcaOptions& options) {
  if (options.variance_share > 0 || options.likeliest) return false;
  if (options.solver != PcaOptions::Solver::automatic) {
    return options.solver == PcaOptions::Solver::randomised;
  }
  const bool tall = X.cols <= 1000 && X.rows >= 10 * X.cols;
  const bool small = std::max(X.rows, X.cols) <= 500;
  return !tall && !small && options.n_components < 0.8 * std::min(X.rows, X.cols);
}

int axes_for_share(const PcaResult& result, double share) {
  int axes = 0;
  for (double kept = 0; kept <= share && axes < count(result.variances);) {
    kept += result.share(axes++);
  }
  return result.total_variance > 0 ? axes : 1;
}

// Takes as many rows as `rest` has, from `first`. They go side by side, because each of a row's
// steps has to wait for the one before.
void distances_to_span(const Matrix& X, int first, const Point& mean, const Matrix& axes,
                       Matrix& rest, double* distances) {
  const int d = X.cols;
  const int rows = std::min(rest.rows, X.rows - first);
  for (int i = 0; i < rows; ++i) subtract(X.row(first + i), mean.data(), rest.row(i), d);
  for (int a = 0; a < axes.rows; ++a) {
    for (int i = 0; i < rows; ++i) distances[i] = dot(rest.row(i), axes.row(a), d);
    for (int i = 0; i < rows; ++i) add_scaled(rest.row(i), -distances[i], axes.row(a), d);
  }
  for (int i = 0; i < rows; ++i) distances[i] = dot(rest.row(i), rest.row(i), d);
}

}  // namespace

Run pca(const Matrix& X, const PcaOptions& options, RandomState& random, PcaResult& result) {
  const int most = std::min(X.rows, X.cols);
  int kept = options.variance_share > 0 || options.likeliest ? most : options.n_components;
  result.mean = column_means(X);
  co_yield Checkpoint{};

  SingularPairs pairs;
  if (is_randomised(X, options)) {
    const int usual = kept < 0.1 * most ? 7 : 4;
    const int iterations = options.iterated_power < 0 ? usual : options.iterated_power;
    co_await sketched_singular_pairs(X, result.mean, {kept, options.n_oversamples, iterations},
                                     random, pairs);
  } else {
    co_await singular_pairs(X, result.mean, kept, pairs);
  }

  const int freedom = std::max(X.rows - 1, 1);
  result.variances = std::move(pairs.values);
  for (double& variance : result.variances) variance /= freedom;
  result.total_variance = pairs.total / freedom;
  if (options.variance_share > 0) kept = axes_for_share(result, options.variance_share);
  if (options.likeliest) kept = likeliest_axis_count(result.variances, X.rows);
  result.components = std::move(pairs.vectors);
  keep_rows(result.components, kept);
  result.noise_variance = mean_of_rest(result.variances, kept, most, result.total_variance);
}

Run reconstruction_errors(const Matrix& X, const Point& mean, const Matrix& components,
                          std::vector<double>& errors) {
  errors.resize(X.rows);
  Matrix rest(std::min(X.rows, 8), X.cols);
  Pace pace;
  for (int first = 0; first < X.rows; first += rest.rows) {
    distances_to_span(X, first, mean, components, rest, &errors[first]);
    pace.add(rest.rows * (2 * components.rows + 2), X.cols);
    if (pace.due()) co_yield Checkpoint{};
  }
}

double mean_of_rest(const std::vector<double>& leading, int kept, int size, double total) {
  if (kept >= size) return 0;
  const auto split = leading.begin() + kept;
  const double rest = count(leading) == size ? std::accumulate(split, leading.end(), 0.)
                                             : total - std::accumulate(leading.begin(), split, 0.);
  return std::max(rest, 0.) / (size - kept);
}

}  // namespace cp::inline reduce
