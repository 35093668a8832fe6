#include "reduce/manifold/umap/umap_graph.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cp::inline reduce {
namespace {

constexpr double kLeastSigmaShare = 1e-3;
constexpr double kTolerance = 1e-9;
constexpr int kMostTrials = 100;
/// Lighter links are those that float32 lacks, and that no layout would ever sample.
constexpr double kLeastWeight = 1e-38;

double total_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

/// Appends row i of the merger of `A` and its transpose. Both have ascending columns.
void merge_row(const SparseMatrix& A, const SparseMatrix& mirror, int i, double mix,
               SparseMatrix& merged) {
  int own = A.starts[i];
  int other = mirror.starts[i];
  const auto column_at = [i](const SparseMatrix& matrix, int entry) {
    return entry < matrix.starts[i + 1] ? matrix.columns[entry] : matrix.size();
  };
  while (true) {
    const int j = std::min(column_at(A, own), column_at(mirror, other));
    if (j == A.size()) break;
    const double there = column_at(A, own) == j ? A.values[own++] : 0;
    const double back = column_at(mirror, other) == j ? mirror.values[other++] : 0;
    const double both = there * back;
    const double weight = mix * (there + back - both) + (1 - mix) * both;
    if (weight >= kLeastWeight) merged.append(j, std::min(weight, 1.0));
  }
  merged.end_row();
}

}  // namespace

double LocalScale::weight(double distance) const {
  return distance <= rho || sigma == 0 ? 1 : std::exp((rho - distance) / sigma);
}

std::span<const double> distances_below(const NeighbourTable& table, int row, double limit) {
  const double* const first = table.distances.row(row);
  return {first, std::lower_bound(first, first + table.distances.cols, limit)};
}

double distance_at_rank(std::span<const double> distances, double rank) {
  const std::span<const double> apart(std::ranges::upper_bound(distances, 0.0), distances.end());
  if (apart.empty()) return 0;
  if (rank >= count(apart)) return apart.back();
  const int whole = static_cast<int>(rank);
  const double before = whole > 0 ? apart[whole - 1] : 0;
  return before + (rank - whole) * (apart[whole] - before);
}

// The logarithm of the total is convex in 1 / sigma, so Newton's method climbs to the root from 0.
LocalScale local_scale(std::span<const double> distances, double rho, int n_neighbors,
                       double mean_distance) {
  const double target = std::log2(n_neighbors);
  const double least = kLeastSigmaShare * mean_distance;
  const auto full = std::ranges::upper_bound(distances, rho) - distances.begin();
  if (static_cast<double>(full) >= target || full == count(distances)) return {rho, least};
  const double unit = distances.back() - rho;
  double rate = 0;
  for (int trial = 0; trial < kMostTrials && rate * least < unit; ++trial) {
    double total = 0;
    double slope = 0;
    for (const double distance : distances) {
      const double gap = std::max(distance - rho, 0.0) / unit;
      const double weight = std::exp(-rate * gap);
      total += weight;
      slope += weight * gap;
    }
    if (total < target + kTolerance) break;
    rate += std::log(total / target) * total / slope;
  }
  return {rho, rate > 0 ? std::max(unit / rate, least) : kInfinity};
}

Run fuzzy_graph(const NeighbourTable& neighbours, GraphOptions options, FuzzyGraph& graph) {
  const int n = neighbours.distances.rows;
  const int n_neighbors = neighbours.distances.cols + 1;
  const double overall_mean = total_of(neighbours.distances.data) / n / n_neighbors;
  graph = {.scales = std::vector<LocalScale>(n)};
  SparseMatrix opinions;
  opinions.columns.reserve(neighbours.rows.size());
  opinions.values.reserve(neighbours.rows.size());
  Pace pace;
  for (int i = 0; i < n; ++i) {
    const auto distances = distances_below(neighbours, i, options.disconnection_distance);
    const double rho = distance_at_rank(distances, options.local_connectivity);
    const double mean = rho > 0 ? total_of(distances) / n_neighbors : overall_mean;
    graph.scales[i] = local_scale(distances, rho, n_neighbors, mean);
    for (int rank = 0; rank < count(distances); ++rank)
      opinions.append(neighbours.row(i, rank), graph.scales[i].weight(distances[rank]));
    opinions.end_row();
    if (pace.due(200.0 * n_neighbors)) co_yield Checkpoint{};
  }
  // A transpose has ascending columns, so transposing twice sorts them.
  SparseMatrix mirror;
  co_await transpose(opinions, mirror);
  co_await transpose(mirror, opinions);
  for (int i = 0; i < n; ++i) {
    merge_row(opinions, mirror, i, options.set_op_mix_ratio, graph.weights);
    if (pace.due(40.0 * n_neighbors)) co_yield Checkpoint{};
  }
}

}  // namespace cp::inline reduce
