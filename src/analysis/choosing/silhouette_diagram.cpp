
#include "analysis/choosing/scores.hpp"
#include "analysis/diagnostics.hpp"
#include "analysis/inspection.hpp"
#include "core/pick.hpp"
#include "metrics/groups.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostRows = 3000;

Series bars_of(const ShapeScore& score, const std::vector<int>& labels) {
  const std::vector<double>& values = score.silhouette.values;
  const int clusters = count(score.clustered.labels);
  const Groups groups(score.clustered.codes, clusters);
  const int gap = count(values) / (8 * clusters);
  Series bars{Series::Style::bars};
  for (int cluster = 0; cluster < clusters; ++cluster) {
    for (const int i : ascending(values, groups.members(cluster))) {
      bars.x.push_back(count(bars.x) + gap * cluster);
      bars.y.push_back(values[i]);
      bars.rows.push_back(score.clustered.rows[i]);
      bars.labels.push_back(labels[score.clustered.rows[i]]);
    }
  }
  return bars;
}

Run silhouette_diagram(const Inquiry& inquiry, Panel& panel) {
  const std::vector<int> labels = result_labels(inquiry);
  const std::vector<int> rows = inquiry.sample(kMostRows, panel);
  ShapeScore score;
  co_await score_shape(inquiry.points(), labels, rows, read_metric(inquiry.arguments), score);
  if (!score.mean) throw Error(Error::kInvalidData, {"silhouette-diagram.undefined"});

  name_metric(inquiry.arguments, "silhouette.metric", panel);
  const double mean = *score.mean;
  panel.figures = {{"scores.silhouette", mean}};
  panel.charts.push_back(
      {.id = "silhouette-diagram",
       .caption = {count(score.silhouette.values) < count(rows) ? "silhouette-diagram.caption_noise"
                                                                : "silhouette-diagram.caption"},
       .series = {bars_of(score, labels)},
       .guides = {{mean, {"silhouette-diagram.mean", {{"mean", mean}}}}}});
}

Run silhouettes(const Inquiry& inquiry, Panel& panel) {
  constexpr int kLastK = 5;
  const std::vector<int> sampled = inquiry.sample(kMostRows, panel);
  Arguments arguments = for_any_k(inquiry).with_samples(take_rows(inquiry.points(), sampled));
  const std::vector<int> rows = numbers_below(count(sampled));
  for (int k = 2; k <= std::min(kLastK, count(rows) - 1); ++k) {
    arguments.set(inquiry.estimator.spec.count_parameter()->name, k);
    Model model;
    co_await inquiry.estimator.fit(arguments, model);
    const std::vector<int> labels = fitted_labels(inquiry.estimator, arguments, model);
    ShapeScore score;
    co_await score_shape(arguments.X(), labels, rows, read_metric(arguments), score);
    if (!score.mean) continue;
    Series bars = bars_of(score, labels);
    for (int& row : bars.rows) row = sampled[row];
    // All are drawn up to 1, so that they can be compared.
    panel.charts.push_back({.id = "silhouettes." + std::to_string(k),
                            .caption = {"silhouettes.caption", {{"k", k}, {"mean", *score.mean}}},
                            .series = {std::move(bars), {Series::Style::area, {0}, {1}}},
                            .guides = {{*score.mean}}});
  }
  if (panel.charts.empty()) throw Error(Error::kInvalidData, {"silhouette-diagram.undefined"});
  name_metric(arguments, "silhouette.metric", panel);
}

}  // namespace

Analysis silhouettes_analysis() {
  return {{"silhouettes"}, silhouette_analysis().applies, silhouettes};
}

Analysis silhouette_diagram_analysis() {
  return {{"silhouette-diagram"}, finds_clusters, silhouette_diagram};
}

}  // namespace cp::inline analysis
