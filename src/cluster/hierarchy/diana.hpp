#pragma once

#include <vector>

#include "core/run.hpp"
#include "spatial/metric.hpp"
#include "spatial/spanning/merges.hpp"

// Divisive analysis (Kaufman and Rousseeuw, "Finding Groups in Data", chapter 6). The widest
// cluster splits: its most remote point starts a splinter group, which then takes, one at a time,
// the point whose mean distance to it falls furthest below that to the rest.
//
// A split of m points costs O(m²), so the tree takes O(n²) time if splits are even and O(n³) at
// worst. Memory is linear. Ties: of equal points to move, the lowest row; of equally wide clusters,
// a parent before its children and a splinter group after the rest. scikit-learn has no DIANA.
namespace cp::inline cluster {

/// A point that joins a splinter group.
struct Defection {
  int row = 0;
  /// Its mean distance to the rest, less that to the splinter group so far, if there is one.
  double gain = 0;
};

struct DianaSplit {
  /// From a row that stayed to one that left, weighing the cluster's diameter.
  Edge edge;
  /// Two rows that far apart.
  int far_rows[2] = {};
  /// In order. Only if traced.
  std::vector<Defection> defections;
};

/// Splits until every row is alone. The widest split comes first.
Run diana(const Matrix& X, Metric metric, bool traced, std::vector<DianaSplit>& splits);

/// The splits as merges, from the bottom up. Splinter groups are on the right.
std::vector<Merge> merges_of(const std::vector<DianaSplit>& splits);

/// From 0 to 1: the mean of 1 - (diameter of a row's last cluster) / (diameter of all rows).
double divisive_coefficient(const std::vector<Merge>& merges);

}  // namespace cp::inline cluster
