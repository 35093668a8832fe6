#include "classify/linear_classifier.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "linalg/products.hpp"
#include "linalg/vectors.hpp"

namespace cp {

Matrix LinearClassifier::scores(const Matrix& X) const {
  Matrix sums = projected(X, {}, coefficients);
  for (int i = 0; i < sums.rows; ++i) add_scaled(sums.row(i), 1, intercepts.data(), sums.cols);
  return sums;
}

std::vector<int> best_classes(const Matrix& scores) {
  std::vector<int> classes(scores.rows);
  for (int i = 0; i < scores.rows; ++i) {
    const double* row = scores.row(i);
    classes[i] = scores.cols == 1 ? row[0] > 0 : std::max_element(row, row + scores.cols) - row;
  }
  return classes;
}

double to_probabilities(double* scores, int columns, int truth) {
  if (columns == 1) {
    double both[] = {0, scores[0]};
    const double loss = to_probabilities(both, 2, truth);
    scores[0] = both[1];
    return loss;
  }
  const double* best = std::max_element(scores, scores + columns);
  const double top = *best;
  const double shortfall = top - scores[truth];
  // Summed without the best class's 1, so that a tiny loss keeps its digits.
  double others = 0;
  for (int k = 0; k < columns; ++k) {
    scores[k] = std::exp(scores[k] - top);
    if (scores + k != best) others += scores[k];
  }
  for (int k = 0; k < columns; ++k) scores[k] /= 1 + others;
  return shortfall + std::log1p(others);
}

Matrix class_probabilities(Matrix scores) {
  if (scores.cols == 1) {
    Matrix both(scores.rows, 2);
    for (int i = 0; i < scores.rows; ++i) both(i, 1) = scores(i, 0);
    scores = std::move(both);
  }
  for (int i = 0; i < scores.rows; ++i) to_probabilities(scores.row(i), scores.cols);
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
  for (double& score : scores.data) to_probabilities(&score, 1);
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

}  // namespace cp
