#pragma once

#include "analysis/analysis.hpp"

namespace cp::inline analysis {

/// Repaints the option `strip` (core/pixels.hpp) as the step on show would, for a model of pixels
/// with that `position`. Its values are `pixels`, which keep their alpha; the `palette`; the
/// `counts` of pixels with each colour; and `top`.
Analysis segmentation_analysis(const char* id);

}  // namespace cp::inline analysis
