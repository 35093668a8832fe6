#pragma once

#include <cstdint>

#include "metrics/contingency.hpp"

// Scores that ask how much one labelling tells about another, in nats.
namespace cp::inline metrics {

/// Which mean of the two entropies a score is divided by.
enum class Average : std::uint8_t { min, geometric, arithmetic, max };

/// Rosenberg and Hirschberg (2007).
struct VMeasure {
  /// 1 if each cluster holds a single class.
  double homogeneity = 1;
  /// 1 if each class lies in a single cluster.
  double completeness = 1;
  double v_measure = 1;
};

/// Of groups of these sizes, which add up to `points`.
double entropy(const std::vector<int>& sizes, double points);
double mutual_information(const Contingency& table);
/// A `beta` above 1 gives completeness more weight.
VMeasure v_measure(const Contingency& table, double beta = 1);
double normalised_mutual_information(const Contingency& table,
                                     Average average = Average::arithmetic);
/// Vinh, Epps and Bailey (2010). Chance depends only on the sizes of the groups, and there are
/// O(√n) different sizes, so this too takes about linear time.
double adjusted_mutual_information(const Contingency& table, Average average = Average::arithmetic);

}  // namespace cp::inline metrics
