#include "cluster/hierarchy/diana.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/pace.hpp"
#include "core/parameter.hpp"
#include "spatial/paced_sort.hpp"
#include "spatial/point_columns.hpp"

namespace cp::inline cluster {
namespace {

// A split is lopsided if it leaves this many points for each that it takes.
constexpr int kLopsided = 32;
constexpr int kLeastBulk = 256;

/// A cluster: a run of places.
struct Cluster {
  int begin = 0;
  int end = 0;
  /// Whether it is known to hold only equal points, which need no measuring.
  bool is_pile = false;

  int size() const { return end - begin; }
};

/// The rows, arranged so that each cluster's are adjacent.
class Divider {
 public:
  Divider(const Matrix& X, const Metric& metric)
      : points_(metric.embed(X)),
        columns_(points_, metric),
        rows_(X.rows),
        to_rest_(X.rows),
        to_splinter_(X.rows),
        distances_(X.rows) {
    std::iota(rows_.begin(), rows_.end(), 0);
  }

  int row(int place) const { return rows_[place]; }
  bool due() { return pace_.due(); }
  double* sums(int place) { return to_rest_.data() + place; }

  void clear_sums(Cluster cluster) {
    std::fill(to_rest_.begin() + cluster.begin, to_rest_.begin() + cluster.end, 0);
    std::fill(to_splinter_.begin() + cluster.begin, to_splinter_.begin() + cluster.end, 0);
  }

  /// Adds the pairs of this place and some others to the sums, and to the split's diameter.
  void measure(int place, Cluster others, DianaSplit& split) {
    const int end = others.end;
    const double* distances = distances_from(place, others.begin, end);
    double* sums = to_rest_.data();
    simd::Pair total{};
    simd::Pair longest{};
    int i = others.begin;
    for (; i + 2 <= end; i += 2) {
      const simd::Pair pair = simd::load(distances + i);
      simd::store(sums + i, simd::load(sums + i) + pair);
      total += pair;
      longest = simd::max(longest, pair);
    }
    const double last = i < end ? distances[i] : 0;
    if (i < end) sums[i] += last;
    sums[place] += simd::sum(total) + last;
    const double reach = std::max({longest[0], longest[1], last});
    if (reach <= split.edge.weight) return;
    split.edge.weight = reach;
    split.far_rows[0] = row(place);
    split.far_rows[1] =
        row(std::find(distances + others.begin, distances + end, reach) - distances);
  }

  /// The place in `rest` that gains most by leaving, and its gain.
  std::pair<int, double> keenest(Cluster rest, int splinter_size) const {
    const double others = rest.end - rest.begin - 1;
    const double splinter = std::max(splinter_size, 1);
    int best = rest.begin;
    double most = -kInfinity;
    for (int i = rest.begin; i < rest.end; ++i) {
      // Over a common denominator, which keeps division out of the loop.
      const double gain = to_rest_[i] * splinter - to_splinter_[i] * others;
      if (gain < most || (gain == most && row(i) > row(best))) continue;
      most = gain;
      best = i;
    }
    return {best, most / (others * splinter)};
  }

  /// Moves the points that are farthest from a central one to the end, and returns the others.
  Cluster set_remote_aside(Cluster cluster) {
    const auto central = std::min_element(sums(cluster.begin), sums(cluster.end)) - sums(0);
    distances_from(static_cast<int>(central), cluster.begin, cluster.end);
    std::vector<double> ranked(distances_.begin() + cluster.begin,
                               distances_.begin() + cluster.end);
    const auto limit = ranked.end() - 2 * static_cast<int>(std::sqrt(cluster.size()));
    std::nth_element(ranked.begin(), limit, ranked.end());
    for (int place = cluster.end - 1; place >= cluster.begin; --place) {
      if (distances_[place] > *limit) swap_places(place, --cluster.end);
    }
    return cluster;
  }

  /// Moves a point to the splinter group, which lies just after `rest`.
  void defect(int place, Cluster& rest) {
    const int last = --rest.end;
    swap_places(place, last);
    to_rest_[place] = to_rest_[last];
    to_splinter_[place] = to_splinter_[last];
    const double* distances = distances_from(last, rest.begin, last);
    for (int i = rest.begin; i < last; ++i) {
      to_rest_[i] -= distances[i];
      to_splinter_[i] += distances[i];
    }
  }

 private:
  void swap_places(int a, int b) {
    columns_.swap_points(a, b);
    std::swap(rows_[a], rows_[b]);
  }

  const double* distances_from(int place, int begin, int end) {
    columns_.distances_from(points_.row(row(place)), begin, end, distances_.data());
    pace_.add(end - begin + 1, points_.cols);
    return distances_.data();
  }

  Matrix points_;
  PointColumns columns_;
  std::vector<int> rows_;
  /// For each place, sums of distances.
  std::vector<double> to_rest_;
  std::vector<double> to_splinter_;
  std::vector<double> distances_;
  Pace pace_;
};

Run measure_pairs(Divider& divider, Cluster cluster, DianaSplit& split) {
  divider.clear_sums(cluster);
  for (int place = cluster.begin; place < cluster.end && !cluster.is_pile; ++place) {
    divider.measure(place, {place + 1, cluster.end}, split);
    if (divider.due()) co_yield Checkpoint{};
  }
}

/// Outliers split off a few at a time, and each split would measure all pairs again. So the pairs
/// among the points that seem safe are measured once, and serve until one of those leaves.
struct Bulk {
  /// The first places of the cluster that is split next; empty if there is no bulk.
  Cluster places;
  std::vector<double> sums;
  DianaSplit widest;
};

Run measure_with_bulk(Divider& divider, Cluster whole, Bulk& bulk, DianaSplit& split) {
  if (bulk.places.size() == 0) {
    bulk.places = divider.set_remote_aside(whole);
    bulk.widest = split;
    co_await measure_pairs(divider, bulk.places, bulk.widest);
    bulk.sums.assign(divider.sums(whole.begin), divider.sums(bulk.places.end));
  }
  divider.clear_sums(whole);
  std::ranges::copy(bulk.sums, divider.sums(whole.begin));
  split = bulk.widest;
  for (int place = bulk.places.end; place < whole.end; ++place) {
    divider.measure(place, {whole.begin, place}, split);
    if (divider.due()) co_yield Checkpoint{};
  }
}

}  // namespace

Run diana(const Matrix& X, Metric metric, bool traced, std::vector<DianaSplit>& splits) {
  Divider divider(X, metric);
  splits.clear();
  Bulk bulk;
  bool is_peeling = false;
  std::vector<Cluster> waiting{{0, X.rows}};
  while (!waiting.empty()) {
    const Cluster whole = waiting.back();
    waiting.pop_back();
    if (whole.size() < 2) continue;

    DianaSplit split{.far_rows = {divider.row(whole.begin), divider.row(whole.begin + 1)}};
    co_await (is_peeling ? measure_with_bulk(divider, whole, bulk, split)
                         : measure_pairs(divider, whole, split));

    Cluster rest{whole.begin, whole.end, split.edge.weight == 0};
    while (rest.size() > 1) {
      const auto [place, gain] = divider.keenest(rest, whole.end - rest.end);
      if (gain <= 0 && rest.end < whole.end) break;
      if (traced) split.defections.push_back({divider.row(place), gain});
      if (place < bulk.places.end) bulk = {};
      divider.defect(place, rest);
      if (divider.due()) co_yield Checkpoint{1.0 * count(splits) / X.rows};
    }
    is_peeling =
        !rest.is_pile && rest.size() >= std::max(kLeastBulk, kLopsided * (whole.end - rest.end));
    if (!is_peeling) bulk = {};
    split.edge.from = divider.row(rest.begin);
    split.edge.to = divider.row(rest.end);
    splits.push_back(std::move(split));
    waiting.push_back({rest.end, whole.end});
    waiting.push_back(rest);
  }
  // No cluster is wider than its parent, so sorting afterwards gives the order of the definition.
  co_await paced_sort_by(splits, [](const DianaSplit& split) { return -split.edge.weight; });
}

std::vector<Merge> merges_of(const std::vector<DianaSplit>& splits) {
  std::vector<Edge> edges;
  edges.reserve(splits.size());
  for (int i = count(splits) - 1; i >= 0; --i) edges.push_back(splits[i].edge);
  return merges_of(edges);
}

double divisive_coefficient(const std::vector<Merge>& merges) {
  if (merges.empty() || merges.back().height == 0) return 0;
  const int rows = count(merges) + 1;
  double total = 0;
  for (const Merge& merge : merges) {
    if (merge.left < rows) total += merge.height;
    if (merge.right < rows) total += merge.height;
  }
  return 1 - total / (rows * merges.back().height);
}

}  // namespace cp::inline cluster
