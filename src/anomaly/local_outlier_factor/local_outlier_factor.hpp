#pragma once

#include <memory>
#include <utility>

#include "anomaly/detector_story.hpp"
#include "spatial/search/neighbours.hpp"

// Local outlier factor (Breunig, Kriegel, Ng and Sander 2000): how much denser a row's neighbours
// are than the row. It costs one search for k neighbours a row. Of equally distant neighbours, the
// lower row is taken.
namespace cp::inline anomaly {

class LocalOutlierFactor final : public Scorer {
 public:
  /// `k` is below the number of rows.
  LocalOutlierFactor(NeighbourIndex index, int k) : index(std::move(index)), k(k) {}

  /// Sets `radii` and `densities`, and scores each fitted row among the others.
  Run fit(std::vector<double>& scores);
  /// Minus the factor of new rows.
  Run score(const Matrix& X, std::vector<double>& scores) const override;

  NeighbourIndex index;
  int k;
  /// For each fitted row, the distance to its k-th neighbour. It is never reached in less.
  std::vector<double> radii;
  /// For each fitted row, 1 over its mean reach to its neighbours.
  std::vector<double> densities;

 private:
  double density(const NeighbourTable& table, int query) const;
  double factor(const NeighbourTable& table, int query, double own_density) const;
};

std::unique_ptr<Prelude> local_outlier_prelude(std::shared_ptr<const Detection> detection,
                                               std::shared_ptr<const LocalOutlierFactor> factors);

}  // namespace cp::inline anomaly
