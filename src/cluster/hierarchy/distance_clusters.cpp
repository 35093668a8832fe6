#include <array>
#include <utility>

#include "cluster/hierarchy/live_clusters.hpp"
#include "core/parameter.hpp"
#include "spatial/point_columns.hpp"

namespace cp {
namespace {

// Enough for the points at the tip of nearly every chain.
constexpr int kKeptPointRows = 16;
constexpr int kScanBlock = 64;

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
/// single point's row is measured when it is needed, and is soon dropped again. The arithmetic is
/// that of Lance and Williams on the whole matrix. Empty slots and a row's own slot hold infinity,
/// except in the blocks before the first live slot, which nothing reads.
class DistanceClusters final : public LiveClusters {
 public:
  DistanceClusters(const Matrix& X, Linkage linkage, const Metric& metric)
      : LiveClusters(X.rows),
        linkage_(linkage),
        points_(metric.embed(X)),
        columns_(points_, metric),
        rows_(X.rows),
        floors_((X.rows / kScanBlock + 1) * kScanBlock) {
    recent_points_.fill(kNoSlot);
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
    floors_[gone] = kInfinity;
    std::erase(merged_, gone);
    if (size(kept) == 1) merged_.push_back(kept);
    rows_[kept].merges_seen = count(history_);
    release(gone);
  }

  std::vector<double>& current_row(int slot) {
    Row& row = rows_[slot];
    if (row.distances.empty()) measure_point(slot);
    double* distances = row.distances.data();
    const bool farthest = linkage_ == Linkage::complete;
    for (const Step& step : std::span(history_).subspan(row.merges_seen)) {
      const double a = std::exchange(distances[step.gone], kInfinity);
      const double b = distances[step.kept];
      distances[step.kept] =
          farthest ? simd::max(simd::splat(a), simd::splat(b))[0] : step.mean(a, b);
    }
    row.merges_seen = count(history_);
    return row.distances;
  }

  void measure_point(int slot) {
    std::vector<double>& distances = rows_[slot].distances;
    if (spare_rows_.empty()) {
      distances.assign(floors_.size(), kInfinity);
    } else {
      distances = std::move(spare_rows_.back());
      spare_rows_.pop_back();
    }
    const int begin = first() - first() % kScanBlock;
    double* out = distances.data();
    columns_.distances_from(points_.row(slot), begin, slots(), out);
    const double* floors = floors_.data();
    for (int i = begin, end = count(floors_); i < end; i += 8) {
      for (int k = i; k < i + 8; k += 2)
        simd::store(out + k, simd::max(simd::load(out + k), simd::load(floors + k)));
    }
    // No merge that a cluster's row has missed concerns this point.
    for (const int cluster : merged_) out[cluster] = rows_[cluster].distances[slot];
    rows_[slot].merges_seen = count(history_);
    distances[slot] = kInfinity;
    pace_.add(slots(), points_.cols);
  }

  void release(int slot) { spare_rows_.push_back(std::exchange(rows_[slot], {}).distances); }

  Linkage linkage_;
  Matrix points_;
  PointColumns columns_;
  std::vector<Row> rows_;
  /// Infinity for each empty slot, and otherwise 0.
  std::vector<double> floors_;
  /// The slots that hold more than a point.
  std::vector<int> merged_;
  std::vector<std::vector<double>> spare_rows_;
  std::vector<Step> history_;
  std::array<int, kKeptPointRows> recent_points_{};
  int next_recent_ = 0;
};

}  // namespace

std::unique_ptr<LiveClusters> distance_clusters(const Matrix& X, Linkage linkage,
                                                const Metric& metric) {
  return std::make_unique<DistanceClusters>(X, linkage, metric);
}

}  // namespace cp
