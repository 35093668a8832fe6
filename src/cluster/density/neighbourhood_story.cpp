#include "cluster/density/neighbourhood_story.hpp"

#include <algorithm>
#include <cmath>

#include "cluster/label_counts.hpp"
#include "spatial/metric_declaration.hpp"
#include "spatial/search/rows_within.hpp"

namespace cp::inline cluster {
namespace {

constexpr int kMaxSpokes = 200;

double farthest_from_origin(const Matrix& X) {
  const Point origin(X.cols);
  double farthest = 0;
  for (int i = 0; i < X.rows; ++i) {
    farthest = std::max(farthest, squared_distance(X.row(i), origin.data(), X.cols));
  }
  return std::sqrt(farthest);
}

}  // namespace

Marks neighbourhood_marks(const Matrix& X, const Metric& metric, int row, double radius, int label,
                          const std::vector<int>& spokes_to) {
  Marks marks{.highlighted = {row}};
  if (std::isfinite(radius)) {
    const double reach = metric.kind() == Metric::Kind::cosine ? 1.1 * farthest_from_origin(X) : 0;
    marks.balls.push_back(metric_ball(metric, X.point(row), radius, reach));
    marks.balls.back().label = label;
  }
  Segments spokes;
  const int stride = 1 + count(spokes_to) / kMaxSpokes;
  for (int i = 0; i < count(spokes_to); i += stride) {
    if (spokes_to[i] != row) add_segment(spokes, X, row, spokes_to[i], label);
  }
  if (!spokes.labels.empty()) marks.segments.push_back(std::move(spokes));
  return marks;
}

Marks core_distance_marks(const Matrix& X, const Metric& metric, int row, double core_distance,
                          int label) {
  // The point that sets the core distance lies on the edge, and rounding must not drop it.
  const double generous = core_distance * (1 + 1e-12);
  return neighbourhood_marks(X, metric, row, core_distance, label,
                             std::isfinite(generous)
                                 ? rows_within(X, metric, X.point(row), generous)
                                 : std::vector<int>());
}

void add_segment(Segments& segments, const Matrix& X, int from, int to, int label) {
  segments.ends.cols = X.cols;
  segments.ends.append_row(X.row(from));
  segments.ends.append_row(X.row(to));
  segments.labels.push_back(label);
}

std::vector<Figure> outcome_figures(const std::vector<int>& labels) {
  return {{"figure.clusters", count_clusters(labels)}, {"figure.noise", count_noise(labels)}};
}

}  // namespace cp::inline cluster
