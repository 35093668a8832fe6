#include <doctest/doctest.h>

#include <cmath>

#include "cluster/mixture/em.hpp"
#include "cluster/mixture/expectation.hpp"
#include "cluster/mixture/mixture_story.hpp"

namespace cp {
namespace {

Matrix two_groups(int rows, int columns) {
  RandomState random(3);
  Matrix X(rows, columns);
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < columns; ++j) X(i, j) = random.normal(i % 2 == 0 ? 0 : 8, 1);
  }
  return X;
}

MixtureResult fitted(const Matrix& X, const MixtureOptions& options) {
  RandomState random(0);
  MixtureResult result;
  fit_mixture(X, options, random, result).finish();
  return result;
}

double density(const Component& component, const double* x) {
  const Matrix whitener = as_square(component.whitener);
  double squared = 0;
  for (int a = 0; a < whitener.rows; ++a) {
    double along = 0;
    for (int b = 0; b < whitener.cols; ++b) along += whitener(a, b) * (x[b] - component.mean[b]);
    squared += along * along;
  }
  return std::exp(component.log_peak - squared / 2);
}

}  // namespace

TEST_CASE("one Gaussian takes the mean and covariance of the rows") {
  const Matrix X(4, 2, {0, 0, 2, 2, 2, 0, 4, 2});
  const Component component = fitted(X, {.reg_covar = 0}).mixture[0];
  CHECK(component.mean == Point{2, 1});
  const Point expected{2, 1, 1, 1};
  for (int i = 0; i < 4; ++i) CHECK(component.covariance.data[i] == doctest::Approx(expected[i]));
}

TEST_CASE("the fused pass equals the definition of the E step") {
  for (const CovarianceType type : {CovarianceType::full, CovarianceType::diag}) {
    const Matrix X = two_groups(131, 3);
    const Mixture mixture = fitted(X, {.components = 3, .type = type, .max_iter = 1}).mixture;
    Expectation fused{std::vector(3, Moments(Point(3), covariance_rows(type, 3)))};
    expect(Shared(X), mixture, fused).finish();

    double log_likelihood = 0;
    double entropy = 0;
    double squares = 0;
    for (int i = 0; i < X.rows; ++i) {
      double total = 0;
      for (const Component& component : mixture) total += density(component, X.row(i));
      log_likelihood += std::log(total);
      for (const Component& component : mixture) {
        const double share = density(component, X.row(i)) / total;
        if (share > 0) entropy -= share * std::log(share);
      }
      squares += density(mixture[1], X.row(i)) / total * X(i, 2) * X(i, 2);
    }
    CHECK(fused.log_likelihood == doctest::Approx(log_likelihood).epsilon(1e-12));
    CHECK(fused.entropy == doctest::Approx(entropy).epsilon(1e-12));
    CHECK(fused.moments[1].squares.data.back() == doctest::Approx(squares).epsilon(1e-12));
  }
}

TEST_CASE("needless components fade, and the story ends on the model's labels") {
  const auto X = std::make_shared<const Matrix>(two_groups(120, 2));
  MixturePrior prior{.concentration = 0.01, .mean = column_means(*X), .degrees_of_freedom = 2};
  sample_covariance(*X, CovarianceType::full, prior.covariance).finish();
  const MixtureOptions options{
      .components = 4, .max_iter = 300, .prior = prior, .keep_trace = true};
  const MixtureResult result = fitted(*X, options);
  const auto story = mixture_story(X, options, result);
  REQUIRE(story->steps() == 2 * count(result.bounds) + 2);
  CHECK(story->caption(2).line == 2);
  CHECK(story->caption(3).line == 3);
  CHECK(story->frame(2).shares == story->frame(3).shares);

  const Frame last = story->frame(story->steps());
  Posterior posterior;
  find_posterior(*X, result.mixture, false, posterior).finish();
  CHECK(last.labels == posterior.labels);
  int faded = 0;
  for (const Ellipse& ellipse : last.marks.ellipses) faded += ellipse.opacity < 0.1 ? 1 : 0;
  CHECK(faded == 2);
}

}  // namespace cp
