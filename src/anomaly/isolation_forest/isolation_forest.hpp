#pragma once

#include <memory>

#include "anomaly/detector_story.hpp"
#include "core/random.hpp"

// Isolation forest (Liu, Ting and Zhou 2008): random cuts set an odd row apart sooner than an
// ordinary one. Growing costs O(t s log s) for t trees of s rows, and scoring O(t log s) a row.
// A value on a cut goes left. The cuts are scikit-learn's for the same seed, but it rounds the data
// to float32 and never cuts a range below 1e-7; we do neither.
namespace cp::inline anomaly {

struct IsolationOptions {
  int trees = 100;
  /// How many rows and columns each tree draws.
  int rows = 256;
  int columns = 1;
  /// Whether rows are drawn with replacement.
  bool bootstrap = false;
};

class IsolationForest final : public Scorer {
 public:
  /// A leaf leads to itself, with an infinite cut, so that walks need no test for their end.
  struct Node {
    double cut = 0;
    int column = 0;
    /// The right child is `left + 1`.
    int left = 0;
    /// The cuts above it, plus those that its rows would still need on average.
    double path = 0;
    /// How many of the tree's distinct rows reach it.
    int size = 0;

    int child(const double* x) const { return left + (x[column] > cut ? 1 : 0); }
  };

  /// `rows` is the size of each tree's sample.
  explicit IsolationForest(int rows) : rows_(rows) {}

  /// From -1 to 0: minus 2 to the power of -(mean path / `usual_path`).
  Run score(const Matrix& X, std::vector<double>& scores) const override;
  /// The nodes that `x` passes, from the root of a tree to a leaf.
  std::vector<int> descent(int tree, const double* x) const;
  /// The depth at which trees stop.
  int height() const;

  std::vector<Node> nodes;
  std::vector<int> roots;

 private:
  int rows_;
};

/// The mean number of cuts that set one of this many rows apart.
double usual_path(int rows);

Run grow_forest(const Matrix& X, IsolationOptions options, RandomState& random,
                IsolationForest& forest);

std::unique_ptr<Prelude> isolation_prelude(std::shared_ptr<const Detection> detection,
                                           IsolationForest forest);

}  // namespace cp::inline anomaly
