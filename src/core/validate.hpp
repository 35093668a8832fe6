#pragma once

#include <string_view>

#include "core/parameter.hpp"

// Checks arguments against their declarations. Each function throws `Error`.
namespace cp {

/// Above this a sum of squares could overflow; data whose whole span is below the inverse would
/// lose its squared distances to underflow.
inline constexpr double kMaxMagnitude = 1e100;
inline constexpr int kMaxCells = 50'000'000;

namespace takes {
/// A sparse matrix, as a record. Whoever reads it checks its parts.
inline constexpr unsigned graph = 256;
/// Further options, as a record. Whoever reads it checks them.
inline constexpr unsigned options = 512;
}  // namespace takes

/// `value` in the form that algorithms read: arrays hold reals, unless they are labels.
Value checked(const Parameter& parameter, const Value& value);

/// Every one of `parameters`: the `given` value, checked, or else its default. `owner` is named in
/// the error for a given name that is not declared.
Record checked(std::string_view owner, const Parameters& parameters, const Record& given);

}  // namespace cp
