#pragma once

#include "cluster/centroid/kmeans/kmeans.hpp"

// Mini-batch k-means (Sculley, 2010), with scikit-learn's rules for starting, for reviving rarely
// used centres and for stopping. A batch costs O(batch_size k). Ties go to the first centre.
namespace cp::inline cluster {

struct MiniBatchOptions {
  /// `max_iter` counts passes over the data, and `n_init` the starts compared before the one run.
  KMeansOptions kmeans;
  int batch_size = 1024;
  /// How many rows a start is chosen from; 0 is three batches.
  int init_size = 0;
  int max_no_improvement = 10;
  double reassignment_ratio = 0.01;
  bool compute_labels = true;
};

/// All that one batch hands to the next.
struct MiniBatchState {
  Matrix centres;
  /// The weight that each centre has taken in so far.
  std::vector<double> counts;
  /// What each batch adds to `rows_since_revival`.
  int batch_size = 0;
  int rows_since_revival = 0;
  double batches = 0;
};

struct MiniBatchResult {
  enum class Ending : std::uint8_t { no_improvement, within_tol, max_iter };
  struct Batch {
    std::vector<int> rows;
    /// The mean squared distance from its rows to their centres.
    double error = 0;
    /// A centre that it moved to one of its rows, or -1.
    int revived = -1;
  };

  MiniBatchState state;
  /// Empty without `compute_labels`; `inertia` is then estimated from the last batches.
  std::vector<int> labels;
  double inertia = 0;
  int n_iter = 0;
  Ending ending = Ending::max_iter;
  /// If watched: the first few hundred batches, and the centres before and after each.
  std::vector<Batch> batches;
  std::vector<Matrix> path;
};

Run mini_batch_kmeans(const Matrix& X, const MiniBatchOptions& options, RandomState& random,
                      MiniBatchResult& result);

/// Learns from all of `X` as one batch. A state without centres first takes them from `X`.
Run learn_batch(const Matrix& X, const MiniBatchOptions& options, RandomState& random,
                MiniBatchState& state);

std::unique_ptr<Story> mini_batch_story(std::shared_ptr<const Matrix> X, MiniBatchResult result);

}  // namespace cp::inline cluster
