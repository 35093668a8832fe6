#pragma once

#include <vector>

#include "core/matrix.hpp"
#include "core/run.hpp"

namespace cp::inline reduce {

/// What non-metric scaling aims at (Kruskal 1964): distances in the same order as the given
/// dissimilarities, and otherwise as near as can be to those of the embedding. Their squares
/// average
/// 1. Equal dissimilarities get equal disparities, and one of 0 stays 0, as in scikit-learn.
class Disparities {
 public:
  /// Starts from the dissimilarities themselves.
  Run start(const Matrix& dissimilarities);
  /// Isotonic regression, by pooling adjacent violators. `embedding` has a row a point.
  Run follow(const Matrix& embedding);

  /// Only what lies below the diagonal is filled in.
  const Matrix& table() const { return table_; }

 private:
  struct Pair {
    double dissimilarity = 0;
    int row = 0;
    int column = 0;

    bool operator<(const Pair& other) const { return dissimilarity < other.dissimilarity; }
  };

  /// Adjacent pairs that share a disparity.
  struct Pool {
    double total = 0;
    int size = 0;

    double mean() const { return total / size; }
  };

  Run fill_table(const std::vector<Pool>& pools);

  /// Ascending.
  std::vector<Pair> pairs_;
  Matrix table_;
};

}  // namespace cp::inline reduce
