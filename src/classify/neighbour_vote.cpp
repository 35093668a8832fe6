#include "classify/neighbour_vote.hpp"

namespace cp::inline classify {
namespace {

/// Adds one query's votes to a tally with an entry a class, and returns their total.
double cast_votes(const NeighbourTable& neighbours, int query, const Voters& voters,
                  double* tally) {
  const double* distances = neighbours.distances.row(query);
  double total = 0;
  for (int rank = 0; rank < neighbours.distances.cols; ++rank) {
    // Relative to the nearest, so that no weight overflows.
    const bool in_full = !voters.by_distance || distances[rank] == 0;
    const double weight = in_full ? 1 : distances[0] / distances[rank];
    tally[voters.classes[neighbours.row(query, rank)]] += weight;
    total += weight;
  }
  return total;
}

}  // namespace

Matrix vote_shares(const NeighbourTable& neighbours, const Voters& voters) {
  Matrix shares(neighbours.distances.rows, voters.class_count);
  for (int query = 0; query < shares.rows; ++query) {
    const double total = cast_votes(neighbours, query, voters, shares.row(query));
    for (int c = 0; c < shares.cols; ++c) shares(query, c) /= total;
  }
  return shares;
}

std::vector<int> vote_winners(const NeighbourTable& neighbours, const Voters& voters) {
  std::vector<int> winners(neighbours.distances.rows);
  std::vector<double> tally(voters.class_count);
  for (int query = 0; query < count(winners); ++query) {
    cast_votes(neighbours, query, voters, tally.data());
    double most = 0;
    // Only the classes that got votes are read and cleared, however many there are.
    for (int rank = 0; rank < neighbours.distances.cols; ++rank) {
      const int candidate = voters.classes[neighbours.row(query, rank)];
      const double votes = std::exchange(tally[candidate], 0);
      if (votes < most || (votes == most && candidate > winners[query])) continue;
      most = votes;
      winners[query] = candidate;
    }
  }
  return winners;
}

}  // namespace cp::inline classify
