#pragma once

#include "data/generators.hpp"
#include "declaration/declaration.hpp"

namespace cp::inline data {

Function blobs_declaration();
Function moons_declaration();
Function circles_declaration();
Function five_blobs_declaration();
Function stretched_declaration();
Function unequal_declaration();
Function spirals_declaration();
Function smiley_declaration();
Function uniform_declaration();
Estimator standard_scaler_declaration();
Estimator min_max_scaler_declaration();

// What the generators share.

/// Standard deviations that keep the points within what the estimators accept.
inline constexpr Range kDeviations = between(0, 1e90);

/// `n_samples`, which accepts `other_types` beside a whole number.
Parameter n_samples_parameter(unsigned other_types = 0);
/// `noise`, with a slider from 0 to `most`.
Parameter noise_parameter(Value initial, double playground, double most);
/// Refuses a table beyond the limits, blaming the parameter `name`.
void require_generable(const char* name, double rows, double columns);
/// A function that returns `{X, y}`.
Function generator(Spec spec, Value (*call)(const Record& arguments));
Record to_record(Dataset data);

}  // namespace cp::inline data
