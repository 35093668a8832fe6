#include "anomaly/scorer.hpp"

#include <algorithm>

#include "linalg/selection.hpp"

namespace cp::inline anomaly {

std::vector<int> lowest_places(const std::vector<double>& values, int wanted) {
  std::vector<double> ranked = values;
  const double limit = select_rank(ranked, wanted - 1);
  auto ties = std::count(ranked.begin(), ranked.begin() + wanted, limit);
  std::vector<int> places(wanted + 1);
  int taken = 0;
  for (int i = 0; i < count(values); ++i) {
    places[taken] = i;
    taken += values[i] < limit ? 1 : 0;
    if (values[i] == limit && ties-- > 0) ++taken;
  }
  places.pop_back();
  return places;
}

}  // namespace cp::inline anomaly
