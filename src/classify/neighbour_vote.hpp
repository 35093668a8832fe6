#pragma once

#include <vector>

#include "spatial/search/neighbours.hpp"

// The k-nearest-neighbour rule (Cover and Hart, 1967). A tied vote goes to the lowest class.
namespace cp::inline classify {

struct Voters {
  /// The class of each fitted row, from 0.
  const std::vector<int>& classes;
  int class_count = 0;
  /// Whether a vote weighs 1 / distance. Neighbours at distance 0 then decide alone.
  bool by_distance = false;
};

/// Each class's share of the votes: a row a query and a column a class.
Matrix vote_shares(const NeighbourTable& neighbours, const Voters& voters);
/// The winning class of each query.
std::vector<int> vote_winners(const NeighbourTable& neighbours, const Voters& voters);

}  // namespace cp::inline classify
