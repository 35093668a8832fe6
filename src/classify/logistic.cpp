#include "classify/logistic.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "classify/logistic_loss.hpp"
#include "linalg/vectors.hpp"

namespace cp {
namespace {

// A step that promises less than this share of the loss is the last.
constexpr double kSettled = 1e-12;
// Classes that no penalty keeps from separating drive the loss to 0. This share of the first loss
// is as good as that.
constexpr double kNegligible = 1e-6;
constexpr int kMostGradients = 500;
constexpr int kMostHalvings = 50;

double inner(const Matrix& a, const Matrix& b) {
  return dot(a.data.data(), b.data.data(), count(a.data));
}

Matrix moved(Matrix from, double factor, const Matrix& direction) {
  add_scaled(from.data.data(), factor, direction.data.data(), count(from.data));
  return from;
}

/// Solves Hessian × `step` = `residual`, the more closely the nearer the optimum is, and adds the
/// products that this took to `products`.
Run newton_step(const LogisticLoss& loss, Matrix residual, double value, Matrix& step,
                int& products) {
  step = Matrix(residual.rows, residual.cols);
  Matrix direction = loss.preconditioned(residual);
  double left = inner(residual, direction);
  const double enough = left * std::clamp(std::sqrt(left / value), 1e-6, 1e-2);
  for (int round = 0; round < kMostGradients && left > enough; ++round, ++products) {
    Matrix product;
    co_await loss.hessian_times(direction, product);
    const double curvature = inner(direction, product);
    if (!(curvature > 0)) break;
    step = moved(std::move(step), left / curvature, direction);
    residual = moved(std::move(residual), -left / curvature, product);
    Matrix next = loss.preconditioned(residual);
    const double before = std::exchange(left, inner(residual, next));
    direction = moved(std::move(next), left / before, direction);
    co_yield Checkpoint{};
  }
}

Run minimise(LogisticLoss& loss, int max_iter, Matrix& place, LogisticResult& result) {
  double value = 0;
  co_await loss.evaluate(place, value);
  const double floor = kNegligible * value;
  // The preconditioner is kept until the products since have cost as much as renewing it, or a
  // step disappoints. Only a fresh one is trusted to end the search.
  const int renewal_cost = 2 + place.cols / 4;
  int products = renewal_cost;
  while (!result.converged && result.iterations < max_iter) {
    ++result.iterations;
    Matrix slopes;
    Matrix step;
    co_await loss.gradient(place, slopes);
    const bool fresh = products >= renewal_cost;
    if (fresh) {
      co_await loss.approximate_hessian();
      products = 0;
    }
    co_await newton_step(loss, slopes, value, step, products);
    const double promise = inner(slopes, step);
    const bool settled = promise <= kSettled * (value + floor);
    result.converged = settled && fresh;
    const double before = value;
    for (int halvings = 0;; ++halvings) {
      if (halvings == kMostHalvings) co_return;
      if (settled || halvings > 0) products = renewal_cost;
      const double length = std::ldexp(1.0, -halvings);
      const Matrix trial = moved(place, -length, step);
      co_await loss.evaluate(trial, value);
      if (!settled && !(value <= before - 1e-4 * length * promise)) continue;
      place = trial;
      break;
    }
  }
}

// Each column's median over some rows. A mean would follow a far row, and leave all the others with
// a large offset.
Point middle_of(const Matrix& X) {
  constexpr int kMostRows = 255;
  std::vector<double> values(std::min(X.rows, kMostRows));
  const auto middle = values.begin() + count(values) / 2;
  Point medians(X.cols);
  for (int j = 0; j < X.cols; ++j) {
    for (int i = 0; i < count(values); ++i) values[i] = X(i * (X.rows / count(values)), j);
    std::nth_element(values.begin(), middle, values.end());
    medians[j] = *middle;
  }
  return medians;
}

Matrix design_of(const Matrix& X, const Point& origin, bool with_ones) {
  Matrix design(X.rows, X.cols + (with_ones ? 1 : 0), 1);
  for (int i = 0; i < X.rows; ++i) {
    for (int j = 0; j < X.cols; ++j) design(i, j) = X(i, j) - origin[j];
  }
  return design;
}

}  // namespace

Run fit_logistic(const Matrix& X, const std::vector<int>& classes, int class_count,
                 const LogisticOptions& options, LogisticResult& result) {
  // A free intercept absorbs any shift, and centred columns keep a large offset harmless.
  const bool free_intercept = options.fit_intercept && !options.penalise_intercept;
  const Point origin = free_intercept ? middle_of(X) : Point(X.cols);
  Matrix design = design_of(X, origin, options.fit_intercept);
  Matrix place(class_count == 2 ? 1 : class_count, design.cols);
  Point penalties(design.cols, 1 / options.C);
  if (free_intercept) penalties.back() = 0;
  LogisticLoss loss(std::move(design), classes, options.weights, std::move(penalties));
  result = {.classifier = {Matrix(0, X.cols)}};
  co_await minimise(loss, options.max_iter, place, result);
  for (int k = 0; k < place.rows; ++k) {
    result.classifier.coefficients.append_row(place.row(k));
    result.classifier.intercepts.push_back(
        options.fit_intercept ? place(k, X.cols) - dot(place.row(k), origin.data(), X.cols) : 0);
  }
}

Run fit_one_vs_rest(const Matrix& X, const std::vector<int>& classes, int class_count,
                    const LogisticOptions& options, LogisticResult& result) {
  result = {.classifier = {Matrix(0, X.cols)}, .converged = true};
  for (int k = class_count == 2 ? 1 : 0; k < class_count; ++k) {
    const std::vector<int> sides = against_rest(classes, k);
    LogisticResult one;
    co_await fit_logistic(X, sides, 2, options, one);
    result.classifier.coefficients.append_row(one.classifier.coefficients.row(0));
    result.classifier.intercepts.push_back(one.classifier.intercepts[0]);
    result.iterations = std::max(result.iterations, one.iterations);
    result.converged = result.converged && one.converged;
    co_yield Checkpoint{(k + 1.0) / class_count};
  }
}

std::vector<int> against_rest(std::vector<int> classes, int chosen) {
  for (int& code : classes) code = code == chosen ? 1 : 0;
  return classes;
}

}  // namespace cp
