#pragma once

#include <cstdint>
#include <memory>
#include <tuple>
#include <vector>

#include "cluster/centroid/kmeans/seeding.hpp"
#include "core/matrix.hpp"
#include "core/random.hpp"
#include "core/run.hpp"
#include "core/story.hpp"

// k-means by Lloyd's method (1957). A round costs O(n k) distances at worst, and far fewer with the
// shortcuts of assigner.hpp, which never change a label. A point at equal distance from two centres
// joins the first. Empty clusters take the points farthest from their centres, the farthest going
// to the first of them; scikit-learn leaves that order to the processor.
namespace cp::inline cluster {

enum class Seeding : std::uint8_t { plus_plus, random, given };

struct KMeansOptions {
  /// At most the number of rows.
  int n_clusters = 8;
  Seeding seeding = Seeding::plus_plus;
  /// The centres of `Seeding::given`, which runs once whatever `n_init` says.
  Matrix start;
  int n_init = 1;
  int max_iter = 300;
  /// Rounds end once the centres' squared shifts add up to this times the mean variance.
  double tol = 1e-4;
  /// Whether `tol` is in squared data units instead.
  bool absolute_tol = false;
  /// The share by which a later start must lower the inertia to win.
  double least_gain = 0;
  bool elkan = false;
  /// One a row, none negative and not all 0; or empty.
  std::vector<double> weights;
  /// Whether to keep the trace that `kmeans_story` needs.
  bool watched = false;

  auto fields() {
    return std::tie(n_clusters, seeding, start, n_init, max_iter, tol, absolute_tol, least_gain,
                    elkan, weights, watched);
  }
};

/// The start that won.
struct KMeansResult {
  enum class Ending : std::uint8_t { settled, within_tol, max_iter };
  /// An empty cluster that was moved to a row, in the update of a round (from 1).
  struct Relocation {
    int round = 0;
    int cluster = 0;
    int row = 0;

    auto fields() { return std::tie(round, cluster, row); }
  };

  Matrix centres;
  std::vector<int> labels;
  double inertia = 0;
  int n_iter = 0;
  Ending ending = Ending::settled;
  /// Which start it was, from 0.
  int start = 0;
  /// The rows that it started from; empty for given centres.
  std::vector<int> seeds;
  /// For each assignment, the point-to-centre distances that the method calls for: all of them
  /// for Lloyd's, and those that the bounds could not rule out for Elkan's.
  std::vector<double> distances;
  std::vector<Relocation> relocations;
  /// The centres of each assignment, if watched.
  std::vector<Matrix> path;

  auto fields() {
    return std::tie(centres, labels, inertia, n_iter, ending, start, seeds, distances, relocations,
                    path);
  }
};

Run kmeans(const Matrix& X, const KMeansOptions& options, RandomState& random,
           KMeansResult& result);

/// The centres that `options.seeding` starts from, and their rows unless they were given.
Run seed_centres(const Matrix& X, Weights weights, const KMeansOptions& options,
                 RandomState& random, std::vector<int>& rows, Matrix& centres);

/// The steps of a watched run on `X`: seeds, then assignments and updates in turn, then the result.
std::unique_ptr<Story> kmeans_story(std::shared_ptr<const Matrix> X, KMeansOptions options,
                                    KMeansResult result);

}  // namespace cp::inline cluster
