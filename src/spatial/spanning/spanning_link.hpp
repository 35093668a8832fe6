#pragma once

#include <algorithm>
#include <vector>

#include "core/parameter.hpp"
#include "core/run.hpp"
#include "spatial/search/neighbours.hpp"

// What the methods behind spanning_tree.hpp share. Distances are true ones, not reduced:
// a squared core distance would not tie with the edge that it came from.
namespace cp::inline spatial::spanning {

/// A possible edge, ordered by the tie rule.
struct Link {
  double weight = kInfinity;
  double length = kInfinity;
  int low_row = 0;
  int high_row = 0;

  Link() = default;
  Link(double weight, double length, int a, int b)
      : weight(weight), length(length), low_row(std::min(a, b)), high_row(std::max(a, b)) {}

  bool operator<(const Link& other) const {
    if (weight != other.weight) return weight < other.weight;
    if (length != other.length) return length < other.length;
    return low_row != other.low_row ? low_row < other.low_row : high_row < other.high_row;
  }
};

/// Gives up, leaving `links` short of a tree, once it is clear that a look at all pairs would be
/// quicker. `cores` are in the order of the index's tree.
Run boruvka(const NeighbourIndex& index, const std::vector<double>& cores,
            std::vector<Link>& links);

/// For rows that can be screened. `links` may start with some true links.
Run sieve(const NeighbourIndex& index, const std::vector<double>& cores, std::vector<Link>& links);

Run prim(const NeighbourIndex& index, const std::vector<double>& cores, std::vector<Link>& links);

}  // namespace cp::inline spatial::spanning
