#pragma once

#include <vector>

#include "core/matrix.hpp"

// From class scores to answers. Scores have a row a sample and a column a class; with two classes
// they have one column, which speaks for the second. Classes are numbered from 0.
namespace cp::inline classify {

struct LinearClassifier {
  /// A row for each column of scores.
  Matrix coefficients;
  Point intercepts;

  Matrix scores(const Matrix& X) const;
};

/// The class with the highest score; of equals, the first.
std::vector<int> best_classes(const Matrix& scores);

/// So many that the product of their classes' odds cannot overflow.
inline constexpr int kMostRowsAtOnce = 32;
/// Turns the rows of scores from `begin` to `end` into probabilities, by the softmax or the
/// logistic function, and returns minus the sum of the logarithms of those of the rows' `classes`.
double to_probabilities(Matrix& scores, int begin, int end, const std::vector<int>& classes);
/// A column for each class, also when there are two.
Matrix class_probabilities(Matrix scores);

/// Scales each row of separately estimated probabilities to add up to 1. A row of zeros stays.
Matrix normalised_rows(Matrix probabilities);
/// `class_probabilities` for scores that each set one class against the rest.
Matrix one_vs_rest_probabilities(Matrix scores);

/// The weighted share of equal entries. `weights` may be empty; NaN if they add up to 0.
double share_correct(const std::vector<int>& truth, const std::vector<int>& predicted,
                     const std::vector<double>& weights = {});

}  // namespace cp::inline classify
