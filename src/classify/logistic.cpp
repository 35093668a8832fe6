#include "classify/logistic.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "classify/logistic_loss.hpp"
#include "linalg/vectors.hpp"

namespace cp::inline classify {
namespace {

// A step that promises less than this share of the loss is the last.
constexpr double kSettled = 1e-12;
// Rounding hides this share of the loss.
constexpr double kUnseen = 1e-16;
// Classes that no penalty keeps from separating drive the loss to 0. This share of the first loss
// is as good as that.
constexpr double kNegligible = 1e-6;
// The same for a search that only prepares the next.
constexpr double kRoughlySettled = 1e-3;
// How far out rows may lie, in multiples of the usual size: at first, the factor between stages,
// and before rounding wins.
constexpr double kFirstReach = 30;
constexpr double kStage = 10;
constexpr double kLastReach = 1e12;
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
/// products that this took to `products`. It leaves a gain of `unseen` unsolved.
Run newton_step(const LogisticLoss& loss, Matrix residual, double value, double unseen,
                Matrix& step, int& products) {
  step = Matrix(residual.rows, residual.cols);
  Matrix direction = loss.preconditioned(residual);
  double left = inner(residual, direction);
  const double share = std::clamp(std::sqrt(left / value), 1e-6, 1e-2);
  const double enough = std::max(left * share, std::min(unseen, left / 100));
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

/// Halves `place` for as long as that lowers the loss, which far rows that it gets wrong may swell.
Run retreat(LogisticLoss& loss, Matrix& place) {
  double value = 0;
  co_await loss.evaluate(place, value);
  while (true) {
    Matrix half = moved(place, -0.5, place);
    const double before = value;
    co_await loss.evaluate(half, value);
    if (!(value < before)) break;
    place = std::move(half);
  }
}

struct Goal {
  double share = kSettled;
  /// A loss that is as good as 0.
  double floor = 0;
  /// Whether some rows are so far out that their curvature, once out of date, could hide the rest.
  bool wary = false;
  int max_iter = 0;
};

Run minimise(LogisticLoss& loss, Goal goal, Matrix& place, LogisticResult& result) {
  double value = 0;
  co_await loss.evaluate(place, value);
  // The preconditioner is kept until the products since have cost as much as renewing it, or a
  // step disappoints. Only a recent one is trusted to end the search.
  const int renewal_cost = 2 + place.cols / 4;
  int products = renewal_cost;
  double renewed_at = value;
  result.converged = false;
  while (!result.converged && result.iterations < goal.max_iter) {
    ++result.iterations;
    Matrix slopes;
    Matrix step;
    co_await loss.gradient(place, slopes);
    const bool fresh = products >= renewal_cost;
    if (fresh) {
      co_await loss.approximate_hessian();
      products = 0;
      renewed_at = value;
    }
    co_await newton_step(loss, slopes, value, goal.wary ? 0 : kUnseen * value, step, products);
    const double promise = inner(slopes, step);
    const bool settled = promise <= goal.share * (value + goal.floor);
    result.converged = settled && (fresh || (!goal.wary && value > renewed_at / 2));
    const double ceiling = value + kSettled * (value + goal.floor);
    for (int halvings = 0;; ++halvings) {
      if (halvings == kMostHalvings) {
        co_await loss.evaluate(place, value);
        co_return;
      }
      if (settled || halvings > 0) products = renewal_cost;
      const double length = std::ldexp(1.0, -halvings);
      const Matrix trial = moved(place, -length, step);
      co_await loss.evaluate(trial, value);
      if (!(value <= ceiling - 1e-4 * length * promise)) continue;
      place = trial;
      break;
    }
  }
}

// The median of what `measure` makes of each column, over some rows and without the NaNs; or 0.
Point medians_of(const Matrix& X, auto measure) {
  const int rows = std::min(X.rows, 255);
  Point medians(X.cols);
  std::vector<double> values;
  for (int j = 0; j < X.cols; ++j) {
    values.clear();
    for (int i = 0; i < rows; ++i) values.push_back(measure(X(i * (X.rows / rows), j)));
    std::erase_if(values, [](double x) { return std::isnan(x); });
    if (values.empty()) continue;
    const auto middle = values.begin() + (count(values) - 1) / 2;
    std::nth_element(values.begin(), middle, values.end());
    medians[j] = *middle;
  }
  return medians;
}

Matrix design_of(const Matrix& X, const Point& origin, bool with_ones) {
  Matrix design(X.rows, X.cols + (with_ones ? 1 : 0), 1);
  for (int i = 0; i < X.rows; ++i) subtract(X.row(i), origin.data(), design.row(i), X.cols);
  return design;
}

// Scales down the rows that are beyond `reach` times the usual size in some column, and returns
// each row's factor.
std::vector<double> draw_in(Matrix& design, double reach) {
  Point limits = medians_of(design, [](double x) { return x == 0 ? NAN : std::abs(x); });
  for (double& limit : limits) limit = limit > 0 ? reach * limit : HUGE_VAL;
  std::vector<double> factors(design.rows, 1);
  for (int i = 0; i < design.rows; ++i) {
    for (int j = 0; j < design.cols; ++j) {
      const double size = std::abs(design(i, j));
      if (size > limits[j]) factors[i] = std::min(factors[i], limits[j] / size);
    }
    for (int j = 0; factors[i] < 1 && j < design.cols; ++j) design(i, j) *= factors[i];
  }
  return factors;
}

// The first row whose remaining distance could still move the optimum. One that keeps a small error
// holds it back like a wall, which stands within about 1 / `reach` of its true place.
std::optional<int> first_unsure(const LogisticLoss& loss, const std::vector<double>& factors,
                                double reach) {
  const double allowed = reach < 1e8 ? 1e-10 : 1e-4;
  for (int i = 0; i < count(factors); ++i) {
    if (factors[i] < 1 && loss.error(i) > allowed) return i;
  }
  return std::nullopt;
}

// Moves `place` to where the optimum is heading as the rows go out by another stage. Its path is
// nearly straight in the reciprocal of their lengths.
Run look_ahead(const LogisticLoss& loss, std::vector<double> factors, Matrix& place) {
  for (double& factor : factors) factor = 1 - std::max(factor, 1 / kStage);
  Matrix drift;
  Matrix step;
  int products = 0;
  co_await loss.drift(place, factors, drift);
  co_await newton_step(loss, std::move(drift), HUGE_VAL, 0, step, products);
  place = moved(std::move(place), -1, step);
}

}  // namespace

Run fit_logistic(const Matrix& X, const std::vector<int>& classes, int class_count,
                 const LogisticOptions& options, LogisticResult& result) {
  // A free intercept absorbs any shift, and centred columns keep a large offset harmless. A mean
  // would follow a far row, and leave all the others with a large offset.
  const bool free_intercept = options.fit_intercept && !options.penalise_intercept;
  const Point origin = free_intercept ? medians_of(X, std::identity()) : Point(X.cols);
  Point penalties(X.cols + (options.fit_intercept ? 1 : 0), 1 / options.C);
  if (free_intercept) penalties.back() = 0;
  Matrix place(class_count == 2 ? 1 : class_count, count(penalties));
  result = {.classifier = {Matrix(0, X.cols)}};
  double first_loss = 0;
  // A far row's curvature hides all the others', so far rows are drawn in, and let out by stages.
  // Once the model is sure of them, the rest of their distance changes nothing.
  for (double reach = kFirstReach;; reach *= kStage) {
    Matrix design = design_of(X, origin, options.fit_intercept);
    const std::vector<double> factors = draw_in(design, reach);
    LogisticLoss loss(std::move(design), classes, options.weights, penalties);
    const bool later = reach > kFirstReach;
    co_await (later ? retreat(loss, place) : loss.evaluate(place, first_loss));
    Goal goal{kRoughlySettled, kNegligible * first_loss, later, options.max_iter};
    if (std::ranges::min(factors) < 1) co_await minimise(loss, goal, place, result);
    goal.share = kSettled;
    const bool last = reach > kLastReach;
    if (last || !first_unsure(loss, factors, reach)) co_await minimise(loss, goal, place, result);
    if (!result.converged) break;
    const std::optional<int> unsure = first_unsure(loss, factors, reach);
    if (last || !unsure) {
      result.far_row = unsure;
      break;
    }
    co_await look_ahead(loss, factors, place);
  }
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

}  // namespace cp::inline classify
