#pragma once

#include "core/marks.hpp"
#include "protocol/fit_spec.hpp"

namespace cp::inline pipeline {

/// Brings marks from the data's `columns` into the plane of the axes, and leaves out those that
/// would mislead there. Data with one column lies along y = 0.
void project(Marks& marks, int columns, Axes axes);

}  // namespace cp::inline pipeline
