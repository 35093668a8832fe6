#include "declaration/run_hints.hpp"

#include <utility>

namespace cp::inline declaration {

Parameter verbose_parameter(Value initial) {
  return {.name = "verbose",
          .types = takes::integer | takes::flag,
          .initial = std::move(initial),
          .range = at_least(0)};
}

Parameter jobs_parameter() {
  return {.name = "n_jobs", .types = takes::integer | takes::none};
}

Parameters with_run_hints(Parameters parameters, Value verbose) {
  parameters.push_back(verbose_parameter(std::move(verbose)));
  parameters.push_back(jobs_parameter());
  return parameters;
}

}  // namespace cp::inline declaration
