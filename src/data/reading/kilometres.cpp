#include "data/reading/kilometres.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cp {

Matrix in_kilometres(const Matrix& degrees) {
  constexpr double kRadius = 6371.0088;
  constexpr double kRadians = std::numbers::pi / 180;
  Matrix unit(degrees.rows, 3);
  for (int i = 0; i < unit.rows; ++i) {
    const double latitude = degrees(i, 0) * kRadians;
    const double longitude = degrees(i, 1) * kRadians;
    unit(i, 0) = std::cos(latitude) * std::cos(longitude);
    unit(i, 1) = std::cos(latitude) * std::sin(longitude);
    unit(i, 2) = std::sin(latitude);
  }
  const Point centre = column_means(unit);
  const double longitude = std::atan2(centre[1], centre[0]);
  const double latitude = std::atan2(centre[2], std::hypot(centre[0], centre[1]));
  const double cos_lon = std::cos(longitude);
  const double sin_lon = std::sin(longitude);
  const double cos_lat = std::cos(latitude);
  const double sin_lat = std::sin(latitude);
  Matrix flat(unit.rows, 2);
  double lowest = 0;
  for (int i = 0; i < unit.rows; ++i) {
    double* row = unit.row(i);
    const double outward = row[0] * cos_lon + row[1] * sin_lon;
    flat(i, 0) = row[0] = kRadius * (row[1] * cos_lon - row[0] * sin_lon);
    flat(i, 1) = row[1] = kRadius * (row[2] * cos_lat - outward * sin_lat);
    row[2] = kRadius * (outward * cos_lat + row[2] * sin_lat - 1);
    lowest = std::min(lowest, row[2]);
  }
  return lowest > -kRadius / 1000 ? flat : unit;
}

}  // namespace cp
