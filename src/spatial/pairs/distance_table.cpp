#include "spatial/pairs/distance_table.hpp"

#include "core/pace.hpp"
#include "core/rows_between.hpp"
#include "parallel/tasks.hpp"
#include "spatial/point_columns.hpp"

namespace cp::inline spatial {
namespace {

// Not a power of two, whose strides would collide in the cache.
constexpr int kSide = 208;

struct Tiles {
  Shared<Matrix> points;
  Triangle triangle;
  Metric::Kind kind{};
  double p = 0;
  using Result = Matrix;

  auto fields() { return std::tie(points, triangle, kind, p); }

  Run run(int task, Matrix& distances) const {
    const auto [later, earlier] = triangle.tile(task);
    const PointColumns columns(rows_between(*points, earlier.begin, earlier.end), Metric(kind, p));
    distances = Matrix(later.size(), earlier.size());
    Pace pace;
    for (int i = 0; i < distances.rows; ++i) {
      columns.distances_from(points->row(later.begin + i), 0, distances.cols, distances.row(i));
      if (pace.due(points->cols / 4.0 * distances.cols)) co_yield Checkpoint{};
    }
  }
};

}  // namespace

Run DistanceTable::build(const Matrix& points, const Metric& metric, double bytes) {
  if (!pays(metric, points.cols)) co_return;
  const double fitting = std::sqrt(2 * std::max(bytes, 0.0) / sizeof(double));
  triangle_ = {static_cast<int>(std::min<double>(points.rows, fitting)), kSide};
  Tiles job{Shared(points), triangle_, metric.kind(), metric.p()};
  const double work = points.cols / 14.0 * rows() * rows();
  co_await collect_tasks(job, {.count = triangle_.tiles(), .work = work}, tiles_);
}

void DistanceTable::read(int row, double* distances) const {
  const int own = row / kSide;
  const int place = row % kSide;
  for (int block = 0; block <= own; ++block) {
    const Matrix& tile = tiles_[Triangle::number(own, block)];
    distances = std::copy_n(tile.row(place), tile.cols, distances);
  }
  for (int block = own + 1; block < triangle_.blocks(); ++block) {
    const Matrix& tile = tiles_[Triangle::number(block, own)];
    for (int i = 0; i < tile.rows; ++i) *distances++ = tile(i, place);
  }
}

}  // namespace cp::inline spatial
