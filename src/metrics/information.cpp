#include "metrics/information.hpp"

#include <algorithm>
#include <cmath>

#include "core/matrix.hpp"

namespace cp::inline metrics {
namespace {

double mean_entropy(const Contingency& table, Average average) {
  const double a = entropy(table.class_sizes, table.points);
  const double b = entropy(table.cluster_sizes, table.points);
  if (average == Average::min) return std::min(a, b);
  if (average == Average::max) return std::max(a, b);
  return average == Average::geometric ? std::sqrt(a * b) : (a + b) / 2;
}

// What a cell adds to the mutual information, when groups of a and b points out of n share some.
double cell_information(double shared, double a, double b, double n) {
  return shared == 0 ? 0 : shared / n * std::log(n * shared / (a * b));
}

// Its mean when the groups are drawn at random, so that the overlap is hypergeometric. The odds
// are taken relative to the likeliest overlap, outwards until they no longer count.
double expected_cell_information(double a, double b, double n) {
  constexpr double kNegligible = 1e-18;
  const auto rise = [=](double k) { return (a - k) * (b - k) / ((k + 1) * (n - a - b + k + 1)); };
  const int likeliest = static_cast<int>((a + 1) * (b + 1) / (n + 2));
  double total_odds = 0;
  double total = 0;
  const auto add = [&](int shared, double odds) {
    total_odds += odds;
    total += odds * cell_information(shared, a, b, n);
  };
  double odds = 1;
  for (int shared = likeliest; odds > kNegligible; ++shared) {
    add(shared, odds);
    odds *= rise(shared);
  }
  odds = 1;
  for (int shared = likeliest - 1; shared >= std::max(a + b - n, 0.0) && odds > kNegligible;
       --shared) {
    odds /= rise(shared);
    add(shared, odds);
  }
  return total / total_odds;
}

struct SizeClass {
  int size = 0;
  double groups = 0;
};

std::vector<SizeClass> size_classes(const std::vector<int>& sizes) {
  std::vector<int> tally(std::ranges::max(sizes) + 1);
  for (const int size : sizes) ++tally[size];
  std::vector<SizeClass> classes;
  for (int size = 1; size < count(tally); ++size) {
    if (tally[size] > 0) classes.push_back({size, static_cast<double>(tally[size])});
  }
  return classes;
}

double expected_mutual_information(const Contingency& table) {
  const std::vector<SizeClass> clusters = size_classes(table.cluster_sizes);
  double total = 0;
  for (const SizeClass& a : size_classes(table.class_sizes)) {
    for (const SizeClass& b : clusters) {
      total += a.groups * b.groups * expected_cell_information(a.size, b.size, table.points);
    }
  }
  return total;
}

}  // namespace

double entropy(const std::vector<int>& sizes, double points) {
  double total = 0;
  for (const int size : sizes) total += size / points * std::log(points / size);
  return total;
}

double mutual_information(const Contingency& table) {
  double total = 0;
  for (const auto [true_class, cluster, points] : table.cells) {
    total += cell_information(points, table.class_sizes[true_class], table.cluster_sizes[cluster],
                              table.points);
  }
  return std::max(total, 0.0);
}

VMeasure v_measure(const Contingency& table, double beta) {
  const double information = mutual_information(table);
  // With one cell for each of the other's groups, the other tells everything about this one.
  const auto explained = [&](const std::vector<int>& sizes, const std::vector<int>& other) {
    return table.cells.size() == other.size() ? 1 : information / entropy(sizes, table.points);
  };
  const double homogeneity = explained(table.class_sizes, table.cluster_sizes);
  const double completeness = explained(table.cluster_sizes, table.class_sizes);
  const double weighted = beta * homogeneity + completeness;
  return {homogeneity, completeness,
          weighted == 0 ? homogeneity : (1 + beta) * homogeneity * completeness / weighted};
}

double normalised_mutual_information(const Contingency& table, Average average) {
  if (table.is_match()) return 1;
  const double information = mutual_information(table);
  return information == 0 ? 0 : std::min(information / mean_entropy(table, average), 1.0);
}

double adjusted_mutual_information(const Contingency& table, Average average) {
  if (table.is_match()) return 1;
  // Against one group, or a group for every point, any labelling does just as well as chance.
  for (const int groups : {count(table.class_sizes), count(table.cluster_sizes)}) {
    if (groups == 1 || groups == table.points) return 0;
  }
  const double expected = expected_mutual_information(table);
  return std::min(
      (mutual_information(table) - expected) / (mean_entropy(table, average) - expected), 1.0);
}

}  // namespace cp::inline metrics
