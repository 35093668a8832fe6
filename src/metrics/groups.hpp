#pragma once

#include <span>
#include <vector>

namespace cp::inline metrics {

/// Rows sorted by label, in O(n).
struct Groups {
  /// `labels` run from 0 to `groups` − 1.
  Groups(const std::vector<int>& labels, int groups);

  int size(int group) const { return starts[group + 1] - starts[group]; }
  std::span<const int> members(int group) const {
    return std::span(rows).subspan(starts[group], size(group));
  }

  /// Ascending within each group.
  std::vector<int> rows;
  /// Where each group begins in `rows`, and then where the last one ends.
  std::vector<int> starts;
};

}  // namespace cp::inline metrics
