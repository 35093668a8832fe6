#include "metrics/groups.hpp"

#include <numeric>

#include "core/matrix.hpp"

namespace cp::inline metrics {

Groups::Groups(const std::vector<int>& labels, int groups)
    : rows(labels.size()), starts(groups + 1) {
  for (const int label : labels) ++starts[label];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (int i = count(labels) - 1; i >= 0; --i) rows[--starts[labels[i]]] = i;
}

}  // namespace cp::inline metrics
