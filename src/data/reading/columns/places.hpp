#pragma once

#include <optional>
#include <vector>

#include "core/matrix.hpp"
#include "data/reading/columns/columns.hpp"

// Places on Earth.
namespace cp {

/// In kilometres.
inline constexpr double kEarthRadius = 6371.0088;

/// Gives the kind `place` to two columns of numbers that are titled latitude and longitude.
void find_places(std::vector<FileColumn>& columns);

/// The two columns of that kind, with the latitude first; or none. Where their titles do not tell,
/// the longitude is the one that passes 90, or that is titled x, or else the second.
std::vector<int> place_columns(const std::vector<FileColumn>& columns);

/// Rows of latitude and longitude in degrees, as kilometres east of, north of and above their own
/// centre on a spherical Earth. So the date line and the poles are places like any other, and a
/// Euclidean distance is the chord, within 0.1% of the way over the ground up to 1000 km. The third
/// column is left out where that costs no more: when all lie within 280 km of the centre. An
/// `origin` that is given takes the place of both choices, and one that is not is filled in.
Matrix in_kilometres(const Matrix& degrees, std::optional<MapOrigin>& origin);

}  // namespace cp
