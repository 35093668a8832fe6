#include <array>
#include <utility>

#include "cluster/hierarchy/agglomerative/live_clusters.hpp"
#include "core/parameter.hpp"
#include "spatial/pairs/distance_table.hpp"
#include "spatial/point_columns.hpp"

namespace cp::inline cluster {
namespace {

// Enough for the points at the tip of nearly every chain.
constexpr int kKeptPointRows = 16;
constexpr int kScanBlock = 64;
// A row has left the cache once it has missed this share of all merges.
constexpr int kColdShare = 100;
// For the rows at their most, the points and the table together.
constexpr double kMostBytes = 1.2e9;

// Reading in order is several times quicker than fetching each entry when a merge asks for it.
[[gnu::noinline]] void bring_into_cache(std::span<const double> values) {
  constexpr int kLine = 8;
  double total = 0;
  for (int i = 0; i < count(values); i += kLine) total += values[i];
  [[maybe_unused]] const volatile double kept = total;
}

// The first least value, which is not before `first`. The vector pass only has to find its block.
Neighbour first_least(const std::vector<double>& values, int first) {
  Neighbour least{kInfinity, 0};
  for (int begin = first - first % kScanBlock; begin < count(values); begin += kScanBlock) {
    const double* block = values.data() + begin;
    simd::Pair lows[4];
    for (int k = 0; k < 4; ++k) lows[k] = simd::load(block + 2 * k);
    for (int i = 8; i < kScanBlock; i += 8) {
      for (int k = 0; k < 4; ++k) lows[k] = simd::min(lows[k], simd::load(block + i + 2 * k));
    }
    const simd::Pair low = simd::min(simd::min(lows[0], lows[1]), simd::min(lows[2], lows[3]));
    const double value = std::min(low[0], low[1]);
    if (value < least.distance) least = {value, begin};
  }
  while (values[least.row] != least.distance) ++least.row;
  return least;
}

/// The distance matrix, a row at a time. Writing a merged cluster's column would miss the cache at
/// every entry, so a row instead replays the merges that it has missed when it is next read. A
/// single point's row starts from its plain distances, and is soon dropped again. The arithmetic is
/// that of Lance and Williams on the whole matrix. Empty slots and a row's own slot hold infinity.
class DistanceClusters final : public LiveClusters {
 public:
  DistanceClusters(const Matrix& X, Linkage linkage, const Metric& metric)
      : LiveClusters(X.rows), linkage_(linkage), points_(metric.embed(X)), rows_(X.rows) {
    recent_points_.fill(kNoSlot);
  }

  Run start(const Metric& metric) {
    const double taken = (4.0 * slots() + 24.0 * points_.cols) * slots();
    co_await table_.build(points_, metric, kMostBytes - taken);
    if (table_.rows() < slots()) columns_ = PointColumns(points_, metric);
  }

  Neighbour nearest(int slot, int favourite) override {
    if (rows_[slot].distances.empty()) {
      const int oldest = std::exchange(recent_points_[next_recent_++ % kKeptPointRows], slot);
      if (oldest != kNoSlot && size(oldest) == 1) release(oldest);
    }
    const std::vector<double>& distances = current_row(slot);
    Neighbour least = first_least(distances, first());
    if (favourite != kNoSlot && distances[favourite] == least.distance) least.row = favourite;
    pace_.add(slots(), 0);
    return least;
  }

 private:
  struct Row {
    std::vector<double> distances;
    int merges_seen = 0;
  };

  struct Step {
    int gone = 0;
    int kept = 0;
    double gone_weight = 1;
    double kept_weight = 1;

    template <class Number>
    Number mean(Number to_gone, Number to_kept) const {
      return (gone_weight * to_gone + kept_weight * to_kept) / (gone_weight + kept_weight);
    }
  };

  void combine(int gone, int kept) override {
    const Step step = linkage_ == Linkage::average
                          ? Step{gone, kept, 1.0 * size(gone), 1.0 * size(kept)}
                          : Step{gone, kept};
    const double* from = current_row(gone).data();
    double* into = current_row(kept).data();
    const bool farthest = linkage_ == Linkage::complete;
    for (int i = first() & ~1, end = slots(); i < end; i += 2) {
      const simd::Pair a = simd::load(from + i);
      const simd::Pair b = simd::load(into + i);
      simd::store(into + i, farthest ? simd::max(a, b) : step.mean(a, b));
    }
    history_.push_back(step);
    rows_[kept].merges_seen = count(history_);
    release(gone);
  }

  std::vector<double>& current_row(int slot) {
    Row& row = rows_[slot];
    const auto missed = std::span(history_).subspan(row.merges_seen);
    if (row.distances.empty()) {
      measure_point(slot);
    } else if (count(missed) > slots() / kColdShare) {
      bring_into_cache(std::span(row.distances).subspan(first()));
    }
    if (linkage_ == Linkage::complete) {
      replay(missed, row.distances.data(), [](const Step&, double a, double b) {
        return simd::max(simd::splat(a), simd::splat(b))[0];
      });
    } else {
      replay(missed, row.distances.data(),
             [](const Step& step, double a, double b) { return step.mean(a, b); });
    }
    row.merges_seen = count(history_);
    return row.distances;
  }

  template <class Join>
  [[gnu::noinline]] static void replay(std::span<const Step> steps, double* distances, Join join) {
    for (const Step& step : steps) {
      const double to_gone = std::exchange(distances[step.gone], kInfinity);
      distances[step.kept] = join(step, to_gone, distances[step.kept]);
    }
  }

  void measure_point(int slot) {
    std::vector<double>& distances = rows_[slot].distances;
    if (spare_rows_.empty()) {
      distances.assign((slots() / kScanBlock + 1) * kScanBlock, kInfinity);
    } else {
      distances = std::move(spare_rows_.back());
      spare_rows_.pop_back();
    }
    const int known = slot < table_.rows() ? table_.rows() : 0;
    if (known > 0) table_.read(slot, distances.data());
    columns_.distances_from(points_.row(slot), known, slots(), distances.data());
    distances[slot] = kInfinity;
    pace_.add(known, 0);
    pace_.add(slots() - known, points_.cols);
  }

  void release(int slot) { spare_rows_.push_back(std::exchange(rows_[slot], {}).distances); }

  Linkage linkage_;
  Matrix points_;
  DistanceTable table_;
  PointColumns columns_;
  std::vector<Row> rows_;
  std::vector<std::vector<double>> spare_rows_;
  std::vector<Step> history_;
  std::array<int, kKeptPointRows> recent_points_{};
  int next_recent_ = 0;
};

}  // namespace

Run distance_clusters(const Matrix& X, Linkage linkage, const Metric& metric,
                      std::unique_ptr<LiveClusters>& clusters) {
  auto distances = std::make_unique<DistanceClusters>(X, linkage, metric);
  co_await distances->start(metric);
  clusters = std::move(distances);
}

}  // namespace cp::inline cluster
