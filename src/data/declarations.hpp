#pragma once

#include "data/generators.hpp"
#include "declaration/declaration.hpp"

namespace cp::inline data {

// What the generators share.

/// Standard deviations that keep the points within what the estimators accept.
inline constexpr Range kDeviations = between(0, 1e90);

/// What most generators take.
struct Sampling {
  /// A number, or for some generators a list with one for each group.
  Value n_samples;
  std::optional<double> noise;
};

/// `n_samples`, which accepts `other_types` beside a whole number.
Parameter n_samples_parameter(unsigned other_types = 0);
/// `noise`, with a slider from 0 to `most`.
Parameter noise_parameter(Value initial, double playground, double most);
/// Refuses a table beyond the limits, blaming the parameter `name`.
void require_generable(const char* name, double rows, double columns);
/// `n_samples` as a number of rows, checked to be within the limits.
int rows_to_generate(const Arguments& arguments, int columns);
/// A function that returns `{X, y}`.
Function generator(Spec spec, Value (*call)(const Arguments& arguments),
                   const char* sklearn_module = "");
Record to_record(Dataset data);

}  // namespace cp::inline data
