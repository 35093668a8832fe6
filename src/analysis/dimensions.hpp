#pragma once

#include "analysis/analysis.hpp"

namespace cp {

/// The clusters' profiles, images rebuilt from fewer components, and the projection line.
void declare_dimension_analyses(Analyses& analyses);

}  // namespace cp
