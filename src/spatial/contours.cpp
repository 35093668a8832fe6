#include "spatial/contours.hpp"

#include <cmath>

namespace cp::inline spatial {
namespace {

// The corners of a cell, going round it, and the first again.
constexpr int kRight[] = {0, 1, 1, 0, 0};
constexpr int kUp[] = {0, 0, 1, 1, 0};

void append_place(const Heat& field, double x, double y, Matrix& places) {
  const auto along = [&](int j, double at, int samples) {
    if (samples == 1) return field.low[j];
    return field.low[j] + (field.high[j] - field.low[j]) * (at / (samples - 1));
  };
  const double place[] = {along(0, x, field.values.cols),
                          places.cols == 2 ? along(1, y, field.values.rows) : 0};
  places.append_row(place);
}

void trace_cell(const Heat& field, double level, int x, int y, Matrix& ends) {
  double heights[5];
  for (int i = 0; i < 5; ++i) heights[i] = field.values(y + kUp[i], x + kRight[i]) - level;
  int crossed[4];
  int crossings = 0;
  for (int side = 0; side < 4; ++side) {
    if ((heights[side] >= 0) != (heights[side + 1] >= 0)) crossed[crossings++] = side;
  }
  // In a saddle, the lines cut off the two corners that disagree with the middle.
  const double middle = heights[0] + heights[1] + heights[2] + heights[3];
  const int first = crossings == 4 && (middle >= 0) != (heights[0] >= 0) ? 1 : 0;
  for (int i = 0; i < crossings; ++i) {
    const int side = crossed[(first + i) % crossings];
    const double ratio = heights[side] / (heights[side] - heights[side + 1]);
    const double share = std::isnan(ratio) ? 0.5 : ratio;
    append_place(field, x + kRight[side] + share * (kRight[side + 1] - kRight[side]),
                 y + kUp[side] + share * (kUp[side + 1] - kUp[side]), ends);
  }
}

}  // namespace

Matrix contour(const Heat& field, double level) {
  Matrix ends(0, 2);
  for (int y = 0; y + 1 < field.values.rows; ++y) {
    for (int x = 0; x + 1 < field.values.cols; ++x) trace_cell(field, level, x, y, ends);
  }
  return ends;
}

Matrix sample_places(const Heat& field) {
  Matrix places(0, count(field.low));
  for (int y = 0; y < field.values.rows; ++y) {
    for (int x = 0; x < field.values.cols; ++x) append_place(field, x, y, places);
  }
  return places;
}

}  // namespace cp::inline spatial
