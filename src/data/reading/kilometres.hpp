#pragma once

#include "core/matrix.hpp"

namespace cp {

/// Rows of latitude and longitude in degrees, as kilometres east of, north of and above their own
/// centre on a spherical Earth. So the date line and the poles are places like any other, and a
/// Euclidean distance is the chord, within 0.1% of the way over the ground up to 1000 km. The third
/// column is left out where that costs no more: when all lie within 280 km of the centre.
Matrix in_kilometres(const Matrix& degrees);

}  // namespace cp
