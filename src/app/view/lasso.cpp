#include "app/view/lasso.hpp"

#include <algorithm>
#include <cmath>

namespace cp::inline app {
namespace {

constexpr int kBands = 512;

/// It goes up from `low` to `top`.
struct Edge {
  Place low;
  double top = 0;
  double run_per_rise = 0;
  /// 1 if it was drawn upwards, and otherwise -1.
  int turn = 0;
};

}  // namespace

std::vector<int> rows_within(const Table& table, Axes axes, std::span<const Place> corners) {
  std::vector<int> rows;
  if (corners.empty()) return rows;
  const auto [lowest, highest] = std::ranges::minmax(corners, {}, &Place::y);
  const double bottom = lowest.y;
  const double top = highest.y;
  const double bands_a_unit = kBands / (top - bottom);
  if (!std::isfinite(bands_a_unit)) return rows;
  const auto band_of = [&](double y) { return static_cast<int>((y - bottom) * bands_a_unit); };
  std::vector<std::vector<Edge>> bands(kBands + 1);
  Place from = corners.back();
  for (const Place to : corners) {
    const Edge edge{from.y < to.y ? from : to, std::max(from.y, to.y),
                    (to.x - from.x) / (to.y - from.y), from.y < to.y ? 1 : -1};
    for (int band = band_of(edge.low.y); band <= band_of(edge.top); ++band)
      bands[band].push_back(edge);
    from = to;
  }
  // Points come in no order, so a branch for each would often be mispredicted.
  const Matrix& X = *table.X;
  rows.resize(X.rows);
  int* next = rows.data();
  const double* point = X.data.data();
  for (int row = 0; row < X.rows; ++row, point += X.cols) {
    const Place at{point[axes.x], X.cols > 1 ? point[axes.y] : 0};
    if (at.y < bottom || at.y >= top) continue;
    const std::vector<Edge>& band = bands[static_cast<int>((at.y - bottom) * bands_a_unit)];
    int turns = 0;
    for (const Edge *edge = band.data(), *end = edge + band.size(); edge != end; ++edge) {
      const double x = edge->low.x + (at.y - edge->low.y) * edge->run_per_rise;
      turns += edge->turn * static_cast<int>(at.y >= edge->low.y) *
               static_cast<int>(at.y < edge->top) * static_cast<int>(at.x < x);
    }
    *next = row;
    next += static_cast<int>(turns != 0);
  }
  rows.resize(next - rows.data());
  rows.shrink_to_fit();
  return rows;
}

}  // namespace cp::inline app
