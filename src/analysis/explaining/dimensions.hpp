#pragma once

#include "analysis/analysis.hpp"

namespace cp::inline analysis {

/// Images rebuilt from fewer components, and the projection line.
void declare_dimension_analyses(Analyses& analyses);
/// A line to turn through the plot, and the variance that it keeps.
Analysis projection_line_analysis();

/// `rows` with ink from 0 to 1 over the range of all the pixels of `X`.
Matrix as_images(Matrix rows, const Matrix& X);

}  // namespace cp::inline analysis
