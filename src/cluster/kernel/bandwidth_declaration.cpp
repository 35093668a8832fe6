#include "cluster/kernel/bandwidth.hpp"
#include "cluster/kernel/declarations.hpp"
#include "declaration/run_hints.hpp"

namespace cp::inline cluster {
namespace {

struct Settings {
  double quantile = 0;
  std::optional<int> n_samples;
};

Value estimate_bandwidth(const Arguments& arguments) {
  const auto settings = arguments.read<Settings>();
  Value X = arguments.samples();
  if (settings.n_samples) {
    std::vector<int> rows = random_state(arguments).permutation(X.matrix().rows);
    if (*settings.n_samples < count(rows)) rows.resize(*settings.n_samples);
    X = take_rows(X.matrix(), rows);
  }
  const int rank = neighbour_rank(X.matrix().rows, settings.quantile);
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

Function declare_estimate_bandwidth() {
  Parameter seed = random_state_parameter();
  seed.initial = 0;
  return {
      .spec = {.name = "estimate_bandwidth",
               .parameters = {parameter("quantile", &Settings::quantile,
                                        {.initial = kUsualQuantile, .range = between(0, 1)}),
                              parameter("n_samples", &Settings::n_samples, {.range = at_least(1)}),
                              seed, jobs_parameter()}},
      .inputs = {samples_input()},
      .returns = "number",
      .call = estimate_bandwidth};
}

}  // namespace cp::inline cluster
