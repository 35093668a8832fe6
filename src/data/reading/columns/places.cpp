#include "data/reading/columns/places.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "data/reading/cells/words.hpp"

namespace cp {
namespace {

constexpr std::string_view kLatitudes = "|lat|latitude|위도|緯度|纬度|";
constexpr std::string_view kLongitudes = "|lon|lng|long|longitude|경도|経度|经度|";

/// How strongly it looks like a longitude rather than a latitude.
int eastings(const FileColumn& column) {
  if (mentions(column.title, kLongitudes)) return 3;
  if (mentions(column.title, kLatitudes)) return -3;
  if (std::ranges::any_of(column.values, [](double x) { return std::abs(x) > 90; })) return 2;
  return mentions(column.title, "|x|") ? 1 : 0;
}

}  // namespace

void find_places(std::vector<FileColumn>& columns) {
  const auto titled = [&](std::string_view words) {
    return std::ranges::find_if(columns, [&](const FileColumn& column) {
      return column.kind == Column::Kind::number && mentions(column.title, words);
    });
  };
  const auto latitude = titled(kLatitudes);
  const auto longitude = titled(kLongitudes);
  if (latitude == columns.end() || longitude == columns.end() || latitude == longitude) return;
  latitude->kind = longitude->kind = Column::Kind::place;
}

std::vector<int> place_columns(const std::vector<FileColumn>& columns) {
  std::vector<int> found;
  for (int j = 0; j < count(columns); ++j) {
    if (columns[j].kind == Column::Kind::place) found.push_back(j);
  }
  if (found.size() != 2) return {};
  if (eastings(columns[found[0]]) > eastings(columns[found[1]])) std::ranges::reverse(found);
  return found;
}

Matrix in_kilometres(const Matrix& degrees, std::optional<MapOrigin>& origin) {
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
  const double longitude = origin ? origin->longitude : std::atan2(centre[1], centre[0]);
  const double latitude =
      origin ? origin->latitude : std::atan2(centre[2], std::hypot(centre[0], centre[1]));
  const double cos_lon = std::cos(longitude);
  const double sin_lon = std::sin(longitude);
  const double cos_lat = std::cos(latitude);
  const double sin_lat = std::sin(latitude);
  Matrix flat(unit.rows, 2);
  double lowest = 0;
  for (int i = 0; i < unit.rows; ++i) {
    double* row = unit.row(i);
    const double outward = row[0] * cos_lon + row[1] * sin_lon;
    flat(i, 0) = row[0] = kEarthRadius * (row[1] * cos_lon - row[0] * sin_lon);
    flat(i, 1) = row[1] = kEarthRadius * (row[2] * cos_lat - outward * sin_lat);
    row[2] = kEarthRadius * (outward * cos_lat + row[2] * sin_lat - 1);
    lowest = std::min(lowest, row[2]);
  }
  if (!origin) origin = {latitude, longitude, lowest > -kEarthRadius / 1000};
  return origin->flat ? flat : unit;
}

}  // namespace cp
