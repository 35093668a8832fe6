#include "classify/logistic.hpp"

#include <algorithm>
#include <cmath>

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

/// Solves Hessian × `step` = `residual`, the more closely the nearer the optimum is.
Run newton_step(const LogisticLoss& loss, Matrix residual, double value, Matrix& step) {
  step = Matrix(residual.rows, residual.cols);
  Matrix direction = loss.preconditioned(residual);
  double left = inner(residual, direction);
  const double enough = left * std::clamp(std::sqrt(left / value), 1e-6, 1e-2);
  for (int round = 0; round < kMostGradients && left > enough; ++round) {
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
  while (!result.converged && result.iterations < max_iter) {
    ++result.iterations;
    Matrix slopes;
    Matrix step;
    co_await loss.gradient(place, slopes);
    co_await loss.approximate_hessian();
    co_await newton_step(loss, slopes, value, step);
    const double promise = inner(slopes, step);
    result.converged = promise <= kSettled * (value + floor);
    const double before = value;
    for (int halvings = 0;; ++halvings) {
      if (halvings == kMostHalvings) co_return;
      const double length = std::ldexp(1.0, -halvings);
      const Matrix trial = moved(place, -length, step);
      co_await loss.evaluate(trial, value);
      if (!result.converged && !(value <= before - 1e-4 * length * promise)) continue;
      place = trial;
      break;
    }
  }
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
  const Point origin = free_intercept ? column_means(X) : Point(X.cols);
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
