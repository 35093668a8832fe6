#pragma once

#include <string_view>
#include <vector>

#include "core/random.hpp"
#include "core/value.hpp"

// Reads the arguments that many algorithms share, and checks what depends on two of them.
namespace cp {

/// The stream that `random_state` names; a fresh one for none.
RandomState random_state(const Record& arguments);

/// `sample_weight`, checked to have an entry a row; empty if none was given.
std::vector<double> sample_weights(const Record& arguments, int rows);

/// Refuses an array whose shape is not `expected`.
void require_shape(const Record& arguments, std::string_view name,
                   const std::vector<int>& expected);

/// Refuses a count, such as `n_clusters`, that is above the number of rows.
void require_at_most_rows(const Record& arguments, std::string_view name, int rows);

}  // namespace cp
