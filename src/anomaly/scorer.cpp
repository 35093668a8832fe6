#include "anomaly/scorer.hpp"

#include <algorithm>

namespace cp::inline anomaly {

double quantile(std::vector<double> values, double share) {
  const double place = share * (count(values) - 1);
  const auto lower = values.begin() + static_cast<int>(place);
  std::nth_element(values.begin(), lower, values.end());
  const double beyond = place - static_cast<int>(place);
  if (beyond == 0) return *lower;
  const double upper = *std::min_element(lower + 1, values.end());
  const double gap = upper - *lower;
  return beyond < 0.5 ? *lower + gap * beyond : upper - gap * (1 - beyond);
}

std::vector<int> lowest_places(const std::vector<double>& values, int wanted) {
  std::vector<double> ranked = values;
  const auto last = ranked.begin() + wanted - 1;
  std::nth_element(ranked.begin(), last, ranked.end());
  const double limit = *last;
  auto ties = std::count(ranked.begin(), last + 1, limit);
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
