#include "cluster/density/dbscan/dbscan_pairs.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "spatial/pairs/close_pairs.hpp"
#include "spatial/spanning/disjoint_sets.hpp"

namespace cp::inline cluster {
namespace {

// So many pairs are kept for each row, on average. With more, each stage screens all pairs again.
constexpr int kKeptPairsPerRow = 128;

/// Each stage meets every pair of neighbours that it may need.
enum class Stage : std::uint8_t { count, join, attach };

class Neighbourhoods {
 public:
  Neighbourhoods(int rows, const DbscanOptions& options, DbscanResult& result)
      : options_(options), result_(result), totals_(options.weights), sets_(rows) {
    totals_.resize(rows, 1);
    can_fall_ = std::ranges::any_of(totals_, [](double weight) { return weight < 0; });
  }

  [[gnu::noinline]] void meet(Stage stage, int a, int b) {
    const bool both_core = is_core(a) && is_core(b);
    if (stage == Stage::attach) {
      attach(a, b);
      attach(b, a);
    } else if (both_core && (stage == Stage::join || !can_fall_)) {
      sets_.unite(a, b);
    } else if (stage == Stage::count) {
      totals_[a] += weight(b);
      totals_[b] += weight(a);
      kept_all = count(kept) / (2 * kKeptPairsPerRow) < count(totals_);
      if (kept_all) kept.insert(kept.end(), {a, b});
    }
  }

  void number_clusters() {
    const int rows = count(totals_);
    result_ = {std::vector<int>(rows, kNoise), std::vector<Role>(rows, Role::noise)};
    for (int row = 0; row < rows; ++row) {
      if (!is_core(row)) continue;
      int& label = result_.labels[sets_.find(row)];
      if (label == kNoise) label = result_.cluster_count++;
      result_.labels[row] = label;
      result_.roles[row] = Role::core;
    }
  }

  /// The rows of the pairs that were met before both were known to be core points, in twos.
  /// Without weights there are fewer than `min_samples` pairs for each row.
  std::vector<int> kept;
  bool kept_all = true;

 private:
  double weight(int row) const { return options_.weights.empty() ? 1 : options_.weights[row]; }
  bool is_core(int row) const { return totals_[row] >= options_.min_samples; }

  void attach(int row, int core) {
    if (is_core(row) || !is_core(core)) return;
    int& label = result_.labels[row];
    if (label == kNoise || result_.labels[core] < label) label = result_.labels[core];
    result_.roles[row] = Role::border;
  }

  const DbscanOptions& options_;
  DbscanResult& result_;
  std::vector<double> totals_;
  bool can_fall_ = false;
  DisjointSets sets_;
};

}  // namespace

Run dbscan_by_pairs(const KdTree& tree, const DbscanOptions& options, DbscanResult& result) {
  const Matrix& points = tree.points();
  const Screen screen(points);
  const Radius radius(options.metric, options.eps, points.cols);
  const std::vector<double> reaches(points.rows, std::sqrt(radius.outer()));
  Neighbourhoods neighbourhoods(points.rows, options, result);
  for (const Stage stage : {Stage::count, Stage::join, Stage::attach}) {
    if (stage == Stage::attach) neighbourhoods.number_clusters();
    if (stage != Stage::count && neighbourhoods.kept_all) {
      const std::vector<int>& kept = neighbourhoods.kept;
      for (int i = 0; i < count(kept); i += 2) {
        neighbourhoods.meet(stage, kept[i], kept[i + 1]);
        if (i % kTurnsBetweenCheckpoints == 0) co_yield Checkpoint{};
      }
      continue;
    }
    co_await find_close_pairs(screen, screen, reaches, [&](const ClosePairs& pairs) {
      for (int i = 0; i < count(pairs.floors); ++i) {
        const int a = pairs.queries[i];
        const int b = pairs.points[i];
        const double ceiling = pairs.floors[i] + 2 * (screen.error(a) + screen.error(b));
        if (ceiling * ceiling <= radius.inner() ||
            radius.holds(points.row(a), points.row(b), points.cols)) {
          neighbourhoods.meet(stage, tree.order()[a], tree.order()[b]);
        }
      }
    });
  }
}

}  // namespace cp::inline cluster
