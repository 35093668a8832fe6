#include "anomaly/local_outlier_factor/local_outlier_factor.hpp"

#include <algorithm>

#include "core/rows_between.hpp"
#include "spatial/search/neighbour_sets.hpp"

namespace cp::inline anomaly {
namespace {

// Keeps the density of a pile of equal rows finite.
constexpr double kLeastReach = 1e-10;
// New rows are scored in batches with about this many neighbours in all.
constexpr int kBatchEntries = 1 << 20;

}  // namespace

double LocalOutlierFactor::density(const NeighbourTable& table, int query) const {
  double reach = 0;
  for (int rank = 0; rank < k; ++rank) {
    reach += std::max(table.distances(query, rank), radii[table.row(query, rank)]);
  }
  return 1 / (reach / k + kLeastReach);
}

double LocalOutlierFactor::factor(const NeighbourTable& table, int query,
                                  double own_density) const {
  double around = 0;
  for (int rank = 0; rank < k; ++rank) around += densities[table.row(query, rank)];
  return around / k / own_density;
}

Run LocalOutlierFactor::fit(std::vector<double>& scores) {
  NeighbourTable table;
  co_await neighbour_sets(index, k, table);
  const int rows = table.distances.rows;
  radii = densities = scores = std::vector<double>(rows);
  for (int i = 0; i < rows; ++i) radii[i] = table.distances(i, k - 1);
  Pace pace;
  for (int i = 0; i < rows; ++i) {
    densities[i] = density(table, i);
    if (pace.due(4 * k)) co_yield Checkpoint{};
  }
  for (int i = 0; i < rows; ++i) {
    scores[i] = -factor(table, i, densities[i]);
    if (pace.due(4 * k)) co_yield Checkpoint{};
  }
}

Run LocalOutlierFactor::score(const Matrix& X, std::vector<double>& scores) const {
  scores.resize(X.rows);
  const int batch_rows = kBatchEntries / k + 1;
  for (int first = 0; first < X.rows; first += batch_rows) {
    const int rows = std::min(batch_rows, X.rows - first);
    const Matrix batch = rows_between(X, first, first + rows);
    NeighbourTable table;
    co_await index.nearest_to_each(batch, k, table);
    for (int i = 0; i < rows; ++i) scores[first + i] = -factor(table, i, density(table, i));
  }
}

}  // namespace cp::inline anomaly
