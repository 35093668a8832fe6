#pragma once

#include <vector>

#include "core/random.hpp"
#include "spatial/search/neighbour_graph.hpp"

// What the manifold methods share. An embedding has a row a point.
namespace cp::inline reduce {

/// Turns each row so that its entry of largest magnitude is positive.
void fix_signs(Matrix& vectors);

/// Overwrites the columns of `start` for which `X` has a principal axis with the places along it,
/// scaled so that the first has this standard deviation.
Run principal_start(const Matrix& X, double first_deviation, RandomState& random, Matrix& start);

/// Snapshots of an embedding that is being improved, closer together in the early rounds.
class Film {
 public:
  struct Shot {
    /// The rounds that are done.
    int round = 0;
    double objective = 0;
    Matrix plane;
  };

  /// One that keeps nothing.
  Film() = default;
  Film(int rows, int max_rounds);

  bool wants(int round) const;
  void add(int round, double objective, const Matrix& embedding);
  const std::vector<Shot>& shots() const { return shots_; }

 private:
  int capacity_ = 0;
  int horizon_ = 0;
  std::vector<Shot> shots_;
};

}  // namespace cp::inline reduce
