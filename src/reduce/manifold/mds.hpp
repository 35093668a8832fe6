#pragma once

#include <memory>

#include "core/random.hpp"
#include "core/story.hpp"
#include "reduce/manifold/embedding.hpp"

// Multidimensional scaling by SMACOF (de Leeuw 1977): Guttman's transform, repeated, never
// raises the stress. A round is one pass over the pairs, O(n²), which both measures the stress and
// makes the next transform. Of starts with equal stress, the first is kept.
namespace cp::inline reduce {

struct MdsOptions {
  int n_components = 2;
  /// Start once from classical scaling, instead of `n_init` times at random.
  bool classical_start = false;
  /// Unless empty, the one start, whatever the rest says.
  Matrix start;
  int n_init = 1;
  /// Without this, only the order of the distances is to be kept (disparities.hpp).
  bool metric = true;
  int max_iter = 300;
  double eps = 1e-6;
  /// Report Kruskal's stress-1, instead of the sum of squared misfits.
  bool normalized_stress = false;
  bool watched = false;
};

struct MdsResult {
  Matrix embedding;
  double stress = 0;
  int rounds = 0;
  bool converged = false;
  Film film;
};

Run pairwise_distances(const Matrix& X, const Metric& metric, Matrix& distances);

/// `distances` is symmetric, with zeros on its diagonal.
Run smacof(const Matrix& distances, const MdsOptions& options, RandomState& random,
           MdsResult& result);

std::unique_ptr<Story> mds_story(std::shared_ptr<const Matrix> X, const MdsOptions& options,
                                 const MdsResult& result);

}  // namespace cp::inline reduce
