#include "cluster/density/eps_guess.hpp"

#include "core/rounding.hpp"
#include "spatial/search/neighbours.hpp"
#include "spatial/spanning/spanning_tree.hpp"

namespace cp::inline cluster {
namespace {

constexpr int kSampleCells = 2000;
constexpr int kLeastSample = 150;
constexpr int kSmallestClusterShare = 25;
constexpr double kLeastClustered = 0.7;

Matrix even_sample(const Matrix& X) {
  const int size = std::min(X.rows, std::max(kLeastSample, kSampleCells / std::max(X.cols, 2)));
  std::vector<int> rows(size);
  for (int i = 0; i < size; ++i) rows[i] = static_cast<int>(std::int64_t{i} * X.rows / size);
  return take_rows(X, rows);
}

/// The geometric middle of the longest stable stretch between two limits, or 0.
double steadiest_eps(const std::vector<Merge>& merges, int sizeable, double floor, double ceiling) {
  const int rows = count(merges) + 1;
  int clusters = 0;
  int clustered = 0;
  const auto tally = [&](int node, int sign) {
    const int size = node < rows ? 1 : merges[node - rows].size;
    if (size < sizeable) return;
    clusters += sign;
    clustered += sign * size;
  };
  int state = 0;
  double since = floor;
  double best_ratio = 1;
  double best = 0;
  for (int i = 0; i < count(merges); ++i) {
    tally(merges[i].left, -1);
    tally(merges[i].right, -1);
    tally(rows + i, 1);
    const int next = clustered >= kLeastClustered * rows ? clusters : 0;
    if (next == state) continue;
    const double ratio = std::min(merges[i].height, ceiling) / since;
    if (state >= 2 && ratio > best_ratio) {
      best_ratio = ratio;
      best = since * std::sqrt(ratio);
    }
    state = next;
    since = std::max(merges[i].height, floor);
  }
  return best;
}

/// 0 if all rows are equal.
double eps_for(const Matrix& sample, const Metric& metric, int min_samples) {
  std::vector<double> cores;
  const NeighbourIndex index(sample, metric);
  index.kth_distances(min_samples, cores).finish();
  std::vector<Edge> edges;
  minimum_spanning_tree(index, cores, edges).finish();
  const auto lightest = std::ranges::find_if(edges, [](const Edge& e) { return e.weight > 0; });
  if (lightest == edges.end()) return 0;

  std::sort(cores.begin(), cores.end());
  const auto quantile = [&](double share) {
    return cores[static_cast<int>(share * (sample.rows - 1))];
  };
  if (quantile(0.8) == 0) return lightest->weight / 2;
  const int sizeable = std::max(min_samples, sample.rows / kSmallestClusterShare);
  const double steady =
      steadiest_eps(merges_of(edges), sizeable, lightest->weight, 3 * quantile(0.8));
  // The margin keeps the spacing of a lattice inside eps after rounding.
  return steady > 0 ? steady : 1.06 * quantile(0.9);
}

}  // namespace

DensityGuess guess_density(const Matrix& X, const Metric& metric) {
  if (X.rows < 2 || (metric.kind() == Metric::Kind::haversine && X.cols != 2)) {
    return {.min_samples = 2};
  }
  const int sample_min = X.rows < 10 ? 2 : X.rows < 40 ? 3 : 5;
  // More rows make more chance clumps on the fringe, which a higher count ignores.
  const int min_samples = X.rows <= 1000
                              ? sample_min
                              : std::min(50, 5 * static_cast<int>(1 + std::sqrt(X.rows / 1000.0)));
  const Matrix sample = even_sample(X);
  const double eps = eps_for(sample, metric, sample_min);
  if (eps == 0) return {.min_samples = min_samples};
  // Asks for nearly the density that suited the sample; a little less, to keep the fringe attached.
  const double volume = 1.0 * sample.rows * min_samples / (1.0 * X.rows * sample_min);
  return {round_to_digits(eps * std::pow(volume, 0.8 / std::max(X.cols, 2)), 2), min_samples};
}

}  // namespace cp::inline cluster
