#include "analysis/choosing/scores.hpp"
#include "analysis/diagnostics.hpp"
#include "analysis/inspection.hpp"
#include "metrics/groups.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostRows = 3000;

Run silhouette_diagram(const Inquiry& inquiry, Panel& panel) {
  const std::vector<int> labels = result_labels(inquiry);
  const std::vector<int> rows = inquiry.sample(kMostRows, panel);
  ShapeScore score;
  co_await score_shape(inquiry.points(), labels, rows, read_metric(inquiry.arguments), score);
  const std::vector<double>& values = score.silhouette.values;
  if (!score.mean) throw Error(Error::kInvalidData, {"silhouette-diagram.undefined"});

  name_metric(inquiry.arguments, "silhouette.metric", panel);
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
  const double mean = *score.mean;
  panel.figures = {{"scores.silhouette", mean}};
  panel.charts.push_back(
      {.id = "silhouette-diagram",
       .caption = {count(values) < count(rows) ? "silhouette-diagram.caption_noise"
                                               : "silhouette-diagram.caption"},
       .series = {std::move(bars)},
       .guides = {{mean, {"silhouette-diagram.mean", {{"mean", mean}}}}}});
}

}  // namespace

Analysis silhouette_diagram_analysis() {
  return {{"silhouette-diagram"}, finds_clusters, silhouette_diagram};
}

}  // namespace cp::inline analysis
