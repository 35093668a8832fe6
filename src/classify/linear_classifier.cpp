#include "classify/linear_classifier.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "linalg/dense.hpp"
#include "linalg/products.hpp"
#include "linalg/vector_math.hpp"

namespace cp::inline classify {
namespace {

// The first of the highest. It uses lanes, because a scalar maximum would branch.
int highest(const double* scores, int columns) {
  simd::Pair top = simd::splat(scores[0]);
  int best = 0;
  for (int k = 1; k < columns; ++k) {
    best = std::max(best, scores[k] > top[0] ? k : 0);
    top = simd::max(top, simd::splat(scores[k]));
  }
  return best;
}

// Turns scores into probabilities, and returns the odds against the best, which keep their digits
// however small they are.
double softmax(double* scores, int columns, int best) {
  const double top = std::exchange(scores[best], -HUGE_VAL);
  simd::Pair sums{};
  for (int k = 0; k < columns; k += 2) {
    const bool two = k + 1 < columns;
    const simd::Pair odds = simd::exp(simd::Pair{scores[k], two ? scores[k + 1] : -HUGE_VAL} - top);
    sums += odds;
    scores[k] = odds[0];
    if (two) scores[k + 1] = odds[1];
  }
  const double others = simd::sum(sums);
  const double share = 1 / (1 + others);
#pragma clang loop vectorize(disable)
  for (int k = 0; k < columns; ++k) scores[k] *= share;
  scores[best] = share;
  return others;
}

}  // namespace

Matrix LinearClassifier::scores(const Matrix& X) const {
  return plus_row(projected(X, {}, coefficients), intercepts);
}

std::vector<int> best_classes(const Matrix& scores) {
  std::vector<int> classes(scores.rows);
  for (int i = 0; i < scores.rows; ++i) {
    const double* row = scores.row(i);
    classes[i] = scores.cols == 1 ? row[0] > 0 : highest(row, scores.cols);
  }
  return classes;
}

double to_probabilities(Matrix& scores, int begin, int end, const std::vector<int>& classes) {
  // The product of 1 plus each row's odds, less 1, which keeps the digits of small odds. So one
  // logarithm serves all the rows.
  simd::Pair odds{};
  double shortfall = 0;
  for (int i = begin; i < end && scores.cols == 1; i += 2) {
    const int next = std::min(i + 1, end - 1);
    const simd::Pair score{scores.data[i], scores.data[next]};
    const simd::Pair counts{1, 1.0 * (next - i)};
    const simd::Pair against = simd::exp(-simd::abs(score));
    const simd::Pair chance = (score > 0 ? simd::splat(1) : against) / (1 + against);
    const simd::Pair signs = 1 - 2 * simd::Pair{1.0 * classes[i], 1.0 * classes[next]};
    shortfall += simd::sum(counts * simd::max(signs * score, simd::Pair{}));
    odds += counts * against * (1 + odds);
    scores.data[i] = chance[0];
    scores.data[next] = chance[1];
  }
  for (int i = begin; i < end && scores.cols > 1; ++i) {
    double* row = scores.row(i);
    const int best = highest(row, scores.cols);
    shortfall += row[best] - row[classes[i]];
    odds[0] += softmax(row, scores.cols, best) * (1 + odds[0]);
  }
  return shortfall + std::log1p(odds[0] + odds[1] * (1 + odds[0]));
}

Matrix class_probabilities(Matrix scores) {
  if (scores.cols == 1) {
    Matrix both(scores.rows, 2);
    for (int i = 0; i < scores.rows; ++i) both(i, 1) = scores(i, 0);
    scores = std::move(both);
  }
  for (int i = 0; i < scores.rows; ++i) {
    softmax(scores.row(i), scores.cols, highest(scores.row(i), scores.cols));
  }
  return scores;
}

Matrix normalised_rows(Matrix probabilities) {
  for (int i = 0; i < probabilities.rows; ++i) {
    double* row = probabilities.row(i);
    const double total = std::accumulate(row, row + probabilities.cols, 0.0);
    for (int k = 0; k < probabilities.cols && total > 0; ++k) row[k] /= total;
  }
  return probabilities;
}

Matrix one_vs_rest_probabilities(Matrix scores) {
  if (scores.cols == 1) return class_probabilities(std::move(scores));
  for (double& score : scores.data) {
    double both[] = {0, score};
    softmax(both, 2, highest(both, 2));
    score = both[1];
  }
  return normalised_rows(std::move(scores));
}

double share_correct(const std::vector<int>& truth, const std::vector<int>& predicted,
                     const std::vector<double>& weights) {
  double right = 0;
  double total = 0;
  for (int i = 0; i < count(truth); ++i) {
    const double weight = weights.empty() ? 1 : weights[i];
    if (truth[i] == predicted[i]) right += weight;
    total += weight;
  }
  return total == 0 ? NAN : right / total;
}

}  // namespace cp::inline classify
