#include "data/frequent_categories.hpp"

#include <algorithm>
#include <numeric>

#include "core/matrix.hpp"

namespace cp::inline data {

std::vector<int> infrequent_categories(const std::vector<int>& rows, double least_rows,
                                       int most_columns) {
  std::vector<int> rarest(rows.size());
  std::iota(rarest.begin(), rarest.end(), 0);
  std::ranges::sort(rarest, {}, [&](int each) { return std::pair(rows[each], each); });
  const auto rare =
      static_cast<int>(std::ranges::count_if(rows, [&](int own) { return own < least_rows; }));
  rarest.resize(std::max(rare, count(rows) - (most_columns - 1)));
  std::ranges::sort(rarest);
  return rarest;
}

}  // namespace cp::inline data
