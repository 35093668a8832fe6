#pragma once

#include <vector>

#include "core/matrix.hpp"
#include "core/random.hpp"
#include "core/run.hpp"

// Affinity propagation (Frey and Dueck, "Clustering by Passing Messages Between Data Points",
// 2007). Memory, and the time of a round, are O(n²).
//
// Ties: as in scikit-learn, similarities are jittered in their last bit from the random stream, and
// then the lowest row wins. Its squared distances round differently, so where only that bit decides
// (such as which of a cluster of two is the exemplar) it may choose the other.
namespace cp::inline cluster {

struct AffinityOptions {
  double damping = 0.5;
  int max_iter = 200;
  int convergence_iter = 15;
  /// One for all rows, or one a row; or empty for the median similarity.
  std::vector<double> preferences;
  bool traced = false;
};

/// How things stood after a round.
struct AffinityRound {
  /// For each row, the one that it favours as its exemplar.
  std::vector<int> choices;
  std::vector<int> exemplars;
  /// How many rounds running, this one included, have had these exemplars.
  int steady = 0;
};

struct AffinityResult {
  /// Ascending.
  std::vector<int> exemplars;
  /// All -1 if there is no exemplar.
  std::vector<int> labels;
  /// 0 if all pairs are equally similar, which leaves nothing to pass.
  int rounds = 0;
  bool converged = true;
  double mean_preference = 0;
  /// If traced, the rounds before the last.
  std::vector<AffinityRound> trace;
};

/// Minus the squared distance between every two rows.
Run euclidean_similarities(const Matrix& X, Matrix& similarities);

/// Leaves `S`, the similarities, jittered and with the preferences on its diagonal.
Run affinity_propagation(Matrix& S, const AffinityOptions& options, RandomState& random,
                         AffinityResult& result);

}  // namespace cp::inline cluster
