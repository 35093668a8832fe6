#pragma once

#include "analysis/analysis.hpp"

namespace cp::inline analysis {

/// The clusters' profiles, images rebuilt from fewer components, and the projection line.
void declare_dimension_analyses(Analyses& analyses);
/// A line to turn through the plot, and the variance that it keeps.
Analysis projection_line_analysis();

}  // namespace cp::inline analysis
