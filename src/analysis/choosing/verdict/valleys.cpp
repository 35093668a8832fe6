#include "analysis/choosing/verdict/valleys.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/pace.hpp"
#include "linalg/vectors.hpp"
#include "metrics/groups.hpp"
#include "spatial/spanning/disjoint_sets.hpp"

namespace cp::inline analysis {
namespace {

/// The windows' middles, as shares of the way from one mean to the other.
constexpr std::array kWindows{0.0, 0.35, 0.5, 0.65, 1.0};
constexpr double kHalfWindow = 1.0 / 6;
constexpr double kStandardErrors = 2;

struct Cluster {
  Matrix rows;
  Point mean;
};

bool has_valley(const Cluster& from, const Cluster& to) {
  const int columns = count(from.mean);
  Point way(columns);
  subtract(to.mean.data(), from.mean.data(), way.data(), columns);
  const double length = normalise(way.data(), columns);
  const double start = dot(from.mean.data(), way.data(), columns);
  std::array<int, kWindows.size()> within{};
  for (const Matrix* rows : {&from.rows, &to.rows}) {
    for (int i = 0; i < rows->rows; ++i) {
      const double along = dot(rows->row(i), way.data(), columns) - start;
      for (int w = 0; w < count(kWindows); ++w) {
        if (std::abs(along - kWindows[w] * length) < kHalfWindow * length) ++within[w];
      }
    }
  }
  const int peak = std::min(within.front(), within.back());
  const int floor = *std::min_element(within.begin() + 1, within.end() - 1);
  return peak > floor && peak - floor >= kStandardErrors * std::sqrt(peak + floor);
}

}  // namespace

Run count_groups(const Matrix& X, const std::vector<int>& labels, int clusters, int& groups) {
  const Groups sorted(labels, clusters);
  std::vector<Cluster> counted;
  for (int cluster = 0; cluster < clusters; ++cluster) {
    if (sorted.size(cluster) < kLeastGroup) continue;
    Cluster& added = counted.emplace_back(Cluster{take_rows(X, sorted.members(cluster))});
    added.mean = column_means(added.rows);
  }
  groups = count(counted);
  DisjointSets joined(groups);
  Pace pace;
  for (int a = 0; a < count(counted); ++a) {
    for (int b = 0; b < a; ++b) {
      if (!has_valley(counted[a], counted[b]) && joined.unite(a, b)) --groups;
      pace.add(counted[a].rows.rows + counted[b].rows.rows, X.cols);
      if (pace.due()) co_yield Checkpoint{};
    }
  }
}

}  // namespace cp::inline analysis
