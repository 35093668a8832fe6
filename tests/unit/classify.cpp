#include <doctest/doctest.h>

#include "classify/logistic.hpp"
#include "classify/splits.hpp"

namespace cp {
namespace {

TEST_CASE("classify: folds") {
  CHECK(plain_folds(7, 3) == std::vector<int>{0, 0, 0, 1, 1, 2, 2});
  CHECK(stratified_folds({1, 1, 1, 0, 0, 0}, 2) == std::vector<int>{0, 0, 1, 0, 1, 1});
  const FoldSummary summary = summarise_folds(Matrix(3, 2, {0, 1, 1, 1, 1, 1}));
  CHECK(summary.ranks == std::vector<int>{3, 1, 1});
  CHECK(summary.best == 1);
  CHECK(summary.deviations[0] == 0.5);
}

TEST_CASE("classify: one against the rest is a binary fit for each class") {
  const Matrix X(6, 2, {0, 0, 1, 0, 5, 0, 6, 1, 0, 5, 1, 6});
  const std::vector<int> classes{0, 0, 1, 1, 2, 2};
  LogisticResult all;
  fit_one_vs_rest(X, classes, 3, {}, all).finish();
  CHECK(all.converged);
  const Matrix scores = all.classifier.scores(X);
  CHECK(share_correct(classes, best_classes(scores)) == 1);
  const Matrix shares = one_vs_rest_probabilities(scores);
  CHECK(shares(0, 0) + shares(0, 1) + shares(0, 2) == doctest::Approx(1));

  LogisticResult one;
  fit_logistic(X, against_rest(classes, 1), 2, {}, one).finish();
  CHECK(one.classifier.coefficients.data == all.classifier.coefficients.point(1));
}

}  // namespace
}  // namespace cp
