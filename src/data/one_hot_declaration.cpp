// The arithmetic of `OneHotEncoder`. Its cells are any JavaScript values, so
// web/library/table/one_hot.ts tells them apart and counts them.
#include <climits>
#include <numeric>

#include "data/frequent_categories.hpp"
#include "declaration/declaration.hpp"

namespace cp::inline data {
namespace {

struct Counted {
  Value counts;
  std::optional<double> min_frequency;
  std::optional<int> max_categories;
};

Value find_infrequent(const Arguments& arguments) {
  const auto given = arguments.read<Counted>();
  const std::vector<int> rows(given.counts.reals().begin(), given.counts.reals().end());
  double least = given.min_frequency.value_or(0);
  if (least < 1) least *= std::accumulate(rows.begin(), rows.end(), 0.0);
  return infrequent_categories(rows, least, given.max_categories.value_or(INT_MAX));
}

}  // namespace

Function declare_infrequent_categories() {
  return {{.name = "_infrequent_categories",
           .parameters = {parameter("min_frequency", &Counted::min_frequency, {.range = above(0)}),
                          parameter("max_categories", &Counted::max_categories,
                                    {.range = at_least(1)})}},
          {parameter("counts", &Counted::counts,
                     {.types = takes::vector, .range = between(0, INT_MAX)})},
          "Int32Array",
          find_infrequent};
}

}  // namespace cp::inline data
