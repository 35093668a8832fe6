#include "cluster/centroid/centre_story.hpp"

#include <algorithm>
#include <cmath>

#include "core/rounding.hpp"
#include "spatial/distance.hpp"

namespace cp::inline cluster {
namespace {

constexpr int kMostTrailPlaces = 100;
constexpr int kMostSpokes = 2000;

}  // namespace

Marks centre_marks(const Matrix& centres, int shown) {
  Marks marks;
  for (int c = 0; c < (shown < 0 ? centres.rows : shown); ++c) {
    marks.centres.push_back({.at = centres.point(c), .label = c, .key = c});
  }
  return marks;
}

Marks path_marks(std::span<const Matrix> path, int now) {
  Marks marks = centre_marks(path[now]);
  const int stride = 1 + count(path) / kMostTrailPlaces;
  for (int c = 0; now > 0 && c < std::min(path[now].rows, kMostTrails); ++c) {
    Trail trail{.places = Matrix(0, path[now].cols), .label = c, .key = c};
    for (int then = 0; then < now; then += stride) trail.places.append_row(path[then].row(c));
    trail.places.append_row(path[now].row(c));
    marks.trails.push_back(std::move(trail));
  }
  return marks;
}

void mark_destinations(Marks& marks, const Matrix& next) {
  for (int c = 0; c < count(marks.centres); ++c) {
    if (next.point(c) != marks.centres[c].at) marks.centres[c].next = next.point(c);
  }
}

double distance_between(const Matrix& a, int row_a, const Matrix& b, int row_b) {
  return std::sqrt(squared_distance(a.row(row_a), b.row(row_b), a.cols));
}

double longest_move(const Matrix& before, const Matrix& after) {
  double longest = 0;
  for (int c = 0; c < before.rows; ++c) {
    const Point origin(after.cols);
    const double size = std::sqrt(squared_distance(after.row(c), origin.data(), after.cols));
    longest = std::max(longest, without_noise(distance_between(before, c, after, c), size));
  }
  return longest;
}

void add_segment(Segments& segments, const Matrix& a, int row_a, const Matrix& b, int row_b,
                 int label) {
  segments.ends.cols = a.cols;
  segments.ends.append_row(a.row(row_a));
  segments.ends.append_row(b.row(row_b));
  segments.labels.push_back(label);
}

Segments spokes(const Matrix& X, std::span<const int> labels, const Matrix& centres,
                std::span<const int> rows) {
  Segments lines{.style = Segments::Style::faint};
  const int total = rows.empty() ? X.rows : count(rows);
  for (int i = 0; i < total; i += 1 + (total - 1) / kMostSpokes) {
    const int row = rows.empty() ? i : rows[i];
    add_segment(lines, X, row, centres, labels[row], labels[row]);
  }
  return lines;
}

Insight nearest_centre_insight(const Matrix& X, int row, const Matrix& centres) {
  std::vector<double> distances(centres.rows);
  for (int c = 0; c < centres.rows; ++c) distances[c] = distance_between(X, row, centres, c);
  Insight insight{.message = {centres.rows > 1 ? "kmeans.inspect.two" : "kmeans.inspect.one"}};
  Record& values = insight.message.values;
  values.set("row", row);
  for (int rank = 0; rank < std::min(2, centres.rows); ++rank) {
    const int c = std::ranges::min_element(distances) - distances.begin();
    values.set(rank == 0 ? "nearest" : "next", c);
    values.set(rank == 0 ? "distance" : "next_distance", std::exchange(distances[c], HUGE_VAL));
    Segments line{.style = rank == 0 ? Segments::Style::strong : Segments::Style::dashed};
    add_segment(line, X, row, centres, c, c);
    insight.marks.segments.push_back(std::move(line));
  }
  return insight;
}

}  // namespace cp::inline cluster
