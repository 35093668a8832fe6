#pragma once

#include <span>

#include "core/parameter.hpp"
#include "spatial/search/neighbour_graph.hpp"

// UMAP's graph. Each point weighs its neighbours on a scale of its own, and then the two opinions
// of each pair are merged.
namespace cp::inline reduce {

struct GraphOptions {
  /// How many neighbours get the full weight. A fraction lies between two of them.
  double local_connectivity = 1;
  /// From 0, where a link needs both its ends, to 1, where either is enough.
  double set_op_mix_ratio = 1;
  /// A neighbour this far or further gets no weight.
  double disconnection_distance = kInfinity;
};

/// How one point weighs a distance: 1 up to `rho`, and then less by a factor of e for each `sigma`.
struct LocalScale {
  double rho = 0;
  double sigma = 0;

  double weight(double distance) const;
};

/// The distances in a row of the table that are short of `limit`.
std::span<const double> distances_below(const NeighbourTable& table, int row, double limit);

/// The distance to the `rank`-th neighbour, not counting copies of the point itself.
double distance_at_rank(std::span<const double> distances, double rank);

/// The scale on which the weights of these ascending distances add up to log2(`n_neighbors`), or as
/// near as they can. As in umap-learn, sigma is at least a thousandth of `mean_distance`.
LocalScale local_scale(std::span<const double> distances, double rho, int n_neighbors,
                       double mean_distance);

struct FuzzyGraph {
  /// Symmetric, with ascending columns, and weights above 0 and up to 1.
  SparseMatrix weights;
  std::vector<LocalScale> scales;
};

/// `neighbours` leaves out each point itself, which `n_neighbors` counts.
Run fuzzy_graph(const NeighbourTable& neighbours, GraphOptions options, FuzzyGraph& graph);

}  // namespace cp::inline reduce
