#pragma once

#include "cluster/centroid/kmeans/kmeans.hpp"

// Fuzzy c-means (Dunn, 1973; Bezdek, 1981). A round is one O(n k) pass that finds the memberships
// and adds up the means. A point that lies on centres is shared equally among those alone. Its
// label is its nearest centre, which has its highest membership; the first on a tie. scikit-learn
// has no fuzzy c-means.
namespace cp::inline cluster {

struct FuzzyOptions {
  /// Gives the start, `max_iter`, `tol` and the weights their meanings in k-means.
  KMeansOptions kmeans;
  /// Above 1. Near 1 it is k-means; the higher, the more evenly points are shared.
  double m = 2;
};

struct FuzzyScores {
  /// The sum of the squared distances, each times its membership to the power m.
  double objective = 0;
  /// The mean of the points' summed squared memberships: 1 if crisp, 1/k if shared evenly.
  double partition_coefficient = 0;
};

struct FuzzyResult {
  Matrix centres;
  /// A row a point, adding up to 1.
  Matrix memberships;
  std::vector<int> labels;
  /// For the centres of the start and of each round.
  std::vector<FuzzyScores> scores;
  int n_iter = 0;
  bool converged = false;
  /// Those centres, if watched.
  std::vector<Matrix> path;
};

Run fuzzy_cmeans(const Matrix& X, const FuzzyOptions& options, RandomState& random,
                 FuzzyResult& result);

Matrix fuzzy_memberships(const Matrix& X, const Matrix& centres, double m);

std::unique_ptr<Story> fuzzy_story(std::shared_ptr<const Matrix> X, double m, FuzzyResult result);

}  // namespace cp::inline cluster
