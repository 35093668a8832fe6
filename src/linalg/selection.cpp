#include "linalg/selection.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "core/matrix.hpp"

namespace cp::inline linalg {
namespace {

// Lomuto's partition, which swaps every value.
template <class Before>
double* move_to_front(double* first, const double* last, double pivot, Before before) {
  double* border = first;
  for (; first < last; ++first) {
    const double value = *first;
    *first = *border;
    *border = value;
    border += static_cast<int>(before(value, pivot));
  }
  return border;
}

}  // namespace

double select_rank(std::span<double> values, int rank) {
  double* first = values.data();
  double* last = first + values.size();
  double* const wanted = first + rank;
  // The library finishes what unlucky pivots have left.
  for (int turns = 2 * std::bit_width(values.size()); turns > 0 && last - first > 3; --turns) {
    const auto quarter = (last - first) / 4;
    const auto [low, high] = std::minmax({first[quarter], first[3 * quarter]});
    const double pivot = std::clamp(first[2 * quarter], low, high);
    double* border = move_to_front(first, last, pivot, std::less());
    if (border == first) {
      border = move_to_front(first, last, pivot, std::less_equal());
      if (wanted < border) return pivot;
    }
    (wanted < border ? last : first) = border;
  }
  std::nth_element(first, wanted, last);
  return *wanted;
}

double quantile(std::vector<double> values, double share) {
  const double place = share * (count(values) - 1);
  const int rank = static_cast<int>(place);
  const double lower = select_rank(values, rank);
  const double beyond = place - rank;
  if (beyond == 0) return lower;
  const double upper = *std::min_element(values.begin() + rank + 1, values.end());
  const double gap = upper - lower;
  return beyond < 0.5 ? lower + gap * beyond : upper - gap * (1 - beyond);
}

}  // namespace cp::inline linalg
