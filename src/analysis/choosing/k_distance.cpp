#include "analysis/diagnostics.hpp"
#include "analysis/inspection.hpp"
#include "cluster/density/dbscan/dbscan.hpp"
#include "cluster/density/dbscan/dbscan_attributes.hpp"
#include "core/pick.hpp"
#include "spatial/metric_declaration.hpp"
#include "spatial/pairs/close_pairs.hpp"
#include "spatial/pairs/screened_nearest.hpp"
#include "spatial/search/neighbours.hpp"

namespace cp::inline analysis {
namespace {

/// Fills the memo with `rows` and their `distances`, in ascending order of distance.
Run measure(const Inquiry& inquiry, std::vector<int> rows, int k) {
  const Matrix& X = inquiry.points();
  const NeighbourIndex index(X, read_metric(inquiry.arguments));
  std::vector<double> distances(X.rows);
  if (count(rows) == X.rows) {
    co_await index.kth_distances(k, distances);
  } else if (kScreenedNearest != nullptr && can_screen(index.metric(), X.cols)) {
    const Matrix queries = index.metric().embed(take_rows(X, rows));
    const auto record = [&](int i, std::span<const Neighbour> nearest) {
      distances[rows[i]] = index.metric().from_reduced(nearest.back().distance);
    };
    co_await kScreenedNearest(index.tree(), queries, 0, k, record);
  } else {
    for (int i = 0; i < count(rows); ++i) {
      distances[rows[i]] = index.nearest(X.row(rows[i]), k).back().distance;
      co_yield Checkpoint{1.0 * i / count(rows)};
    }
  }
  rows = ascending(distances, rows);
  std::vector<double> sorted = pick(distances, rows);
  inquiry.memo = {{"rows", std::move(rows)}, {"distances", std::move(sorted)}};
}

Run run(const Inquiry& inquiry, Panel& panel) {
  const auto options = inquiry.arguments.read<DbscanOptions>();
  const Matrix& X = inquiry.points();
  const int k = options.min_samples;
  if (k > X.rows) throw Error(Error::kInvalidData, {"k-distance.too_few", {{"k", k}}});
  // Trees help little with many columns.
  const std::vector<int> rows = inquiry.sample(X.cols <= 8 ? 20'000 : 2'000, panel);
  Record key = inquiry.arguments;
  key.set("eps", count(rows));
  if (!inquiry.recalls(key)) co_await measure(inquiry, rows, k);
  inquiry.remember(key);

  Series curve{.x = std::vector<double>(rows.size()),
               .y = inquiry.memo["distances"].reals(),
               .rows = inquiry.memo["rows"].integers()};
  for (int i = 0; i < count(rows); ++i) curve.x[i] = (i + 1.0) * X.rows / count(rows);
  const double eps = options.eps;
  Chart& chart = panel.charts.emplace_back(Chart{"k-distance"});
  chart.caption = {"k-distance.caption", {{"k", k}, {"core", count(inquiry.model[kCoreRows])}}};
  chart.series.push_back(std::move(curve));
  chart.guides.push_back({eps, {"k-distance.eps", {{"eps", eps}}}, "eps"});
}

Run neighbourhoods(const Inquiry& inquiry, Panel& panel) {
  const double eps = inquiry.arguments.read<DbscanOptions>().eps;
  const Metric metric = read_metric(inquiry.arguments);
  const std::vector<int> labels = result_labels(inquiry);
  for (const int row : inquiry.sample(1000, panel)) {
    Ball& ball =
        panel.marks.balls.emplace_back(metric_ball(metric, inquiry.points().point(row), eps));
    ball.label = labels[row];
    ball.key = row;
  }
  panel.notes.push_back(
      {inquiry.points().cols > 2 ? "neighbourhoods.hidden" : "neighbourhoods.note",
       {{"eps", eps}}});
  co_return;
}

}  // namespace

Analysis neighbourhoods_analysis() {
  return {{"neighbourhoods"}, offers<has::core_points>, neighbourhoods};
}

Analysis k_distance_analysis() {
  return {{.id = "k-distance", .fold = PanelSpec::Fold::open}, offers<has::core_points>, run};
}

}  // namespace cp::inline analysis
