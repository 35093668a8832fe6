#pragma once

#include <memory>
#include <vector>

#include "cluster/hierarchy/agglomerative/linkage.hpp"
#include "core/pace.hpp"
#include "spatial/search/neighbours.hpp"

namespace cp::inline cluster {

inline constexpr int kNoSlot = -1;

/// The clusters of an agglomeration that is under way. Each lives in the slot of its highest row.
class LiveClusters {
 public:
  explicit LiveClusters(int rows) : sizes_(rows, 1) {}
  virtual ~LiveClusters() = default;

  int slots() const { return count(sizes_); }
  /// 0 once the slot is empty.
  int size(int slot) const { return sizes_[slot]; }
  /// The lowest slot in use.
  int first() const { return first_; }
  bool due() { return pace_.due(); }

  /// Whether `refresh` would repay its cost. It changes no answer.
  virtual bool is_stale() const { return false; }
  virtual Run refresh() { co_return; }

  /// The slot nearest to this one. `favourite` wins a tie, and otherwise the lowest.
  virtual Neighbour nearest(int slot, int favourite) = 0;

  void merge(int a, int b) {
    const int gone = std::min(a, b);
    const int kept = std::max(a, b);
    combine(gone, kept);
    sizes_[kept] += sizes_[gone];
    vacate(gone);
  }

 protected:
  /// Called while both still have their old sizes.
  virtual void combine(int gone, int kept) = 0;

  void vacate(int slot) {
    sizes_[slot] = 0;
    while (sizes_[first_] == 0) ++first_;
  }

  std::vector<int> sizes_;
  Pace pace_;

 private:
  int first_ = 0;
};

/// For the linkages that use centroids. Large piles of equal rows are merged at once, into `edges`.
Run centroid_clusters(const Matrix& X, Linkage linkage, std::vector<Edge>& edges,
                      std::unique_ptr<LiveClusters>& clusters);

/// For complete, average and weighted linkage.
Run distance_clusters(const Matrix& X, Linkage linkage, const Metric& metric,
                      std::unique_ptr<LiveClusters>& clusters);

}  // namespace cp::inline cluster
