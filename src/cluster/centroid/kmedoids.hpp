#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/random.hpp"
#include "core/run.hpp"
#include "core/story.hpp"
#include "spatial/metric.hpp"

// k-medoids by PAM (Kaufman and Rousseeuw, 1990). One scan of the points prices the swap of a
// candidate with every medoid (FasterPAM; Schubert and Rousseeuw, 2021), so a pass over all
// candidates costs O(n²) distances whatever k, and memory is linear. Among swaps that are equal
// within rounding, the first row and then the first medoid wins. A point joins the first of its
// nearest medoids. scikit-learn has no k-medoids; the names are scikit-learn-extra's.
namespace cp::inline cluster {

struct KMedoidsOptions {
  enum class Start : std::uint8_t { plus_plus, random, build };

  int n_clusters = 8;
  Metric metric;
  Start start = Start::plus_plus;
  /// Whether to make each swap that helps at once (FasterPAM), or only the best of a pass (PAM).
  bool eager = true;
  /// The most passes over the candidates.
  int max_iter = 300;
};

struct KMedoidsResult {
  struct Swap {
    int cluster = 0;
    int row = 0;
    /// The total distance after it.
    double cost = 0;
  };

  /// Rows, all different.
  std::vector<int> medoids;
  std::vector<int> labels;
  /// The total distance from the points to their medoids.
  double cost = 0;
  int n_iter = 0;
  bool converged = false;
  std::vector<int> seeds;
  double seed_cost = 0;
  std::vector<Swap> swaps;
};

Run kmedoids(const Matrix& X, const KMedoidsOptions& options, RandomState& random,
             KMedoidsResult& result);

/// For each row of `X`, the nearest row of `medoids`, as the fit would decide it.
std::vector<int> nearest_medoids(const Matrix& X, const Matrix& medoids, const Metric& metric);

std::unique_ptr<Story> kmedoids_story(std::shared_ptr<const Matrix> X, KMedoidsOptions options,
                                      KMedoidsResult result);

}  // namespace cp::inline cluster
