#pragma once

#include <optional>

#include "classify/linear_classifier.hpp"
#include "core/run.hpp"

// Logistic regression: minimises the weighted log loss plus |coefficients|² / 2C, by Newton's
// method until rounding ends the progress. Each step is solved by conjugate gradients,
// preconditioned by each class's own block of the Hessian, which for two classes is all of it. The
// blocks cost O(k n d²), and serve several steps; above 300 columns the blocks are diagonal, and a
// conjugate gradient costs O(k n d).
namespace cp::inline classify {

struct LogisticOptions {
  /// Infinity for no penalty.
  double C = 1;
  bool fit_intercept = true;
  bool penalise_intercept = false;
  int max_iter = 100;
  /// One a row, or empty.
  std::vector<double> weights;
};

struct LogisticResult {
  LinearClassifier classifier;
  int iterations = 0;
  bool converged = false;
  /// A row so far out, and so hard to fit, that the classifier is that of a nearer one.
  std::optional<int> far_row;
};

/// `classes` has an entry a row, from 0 to `class_count` - 1. There are two classes or more.
/// With more than two the model is multinomial, and its intercepts add up to 0.
Run fit_logistic(const Matrix& X, const std::vector<int>& classes, int class_count,
                 const LogisticOptions& options, LogisticResult& result);

/// The same, but sets each class against the rest. `iterations` is the most that any took.
Run fit_one_vs_rest(const Matrix& X, const std::vector<int>& classes, int class_count,
                    const LogisticOptions& options, LogisticResult& result);

/// 1 where the class is `chosen`, and 0 elsewhere.
std::vector<int> against_rest(std::vector<int> classes, int chosen);

}  // namespace cp::inline classify
