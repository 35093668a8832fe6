#include "cluster/kernel/bandwidth.hpp"
#include "cluster/kernel/declarations.hpp"
#include "declaration/arguments.hpp"

namespace cp::inline cluster {
namespace {

Value estimate_bandwidth(const Record& arguments) {
  Value X = arguments["X"];
  if (const Value& size = arguments["n_samples"]; !size.is_none()) {
    std::vector<int> rows = random_state(arguments).permutation(X.matrix().rows);
    if (size.number() < count(rows)) rows.resize(size.integer());
    X = take_rows(X.matrix(), rows);
  }
  const int rank = neighbour_rank(X.matrix().rows, arguments["quantile"].number());
  double bandwidth = 0;
  mean_neighbour_distance(X.matrix(), rank, bandwidth).finish();
  return bandwidth;
}

}  // namespace

Control bandwidth_control() {
  return {.place = Control::Place::main,
          .low = 0.005,
          .high = 0.6,
          .logarithmic = true,
          .unit = Control::Unit::span};
}

Function estimate_bandwidth_declaration() {
  Parameter seed = random_state_parameter();
  seed.initial = 0;
  return {.spec = {.name = "estimate_bandwidth",
                   .parameters = {{.name = "quantile",
                                   .types = takes::real,
                                   .initial = kUsualQuantile,
                                   .range = between(0, 1)},
                                  {.name = "n_samples",
                                   .types = takes::integer | takes::none,
                                   .range = at_least(1)},
                                  seed}},
          .inputs = {samples_input()},
          .returns = "number",
          .call = estimate_bandwidth};
}

}  // namespace cp::inline cluster
