#include "analysis/applying/applying.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/applying/labeller.hpp"
#include "analysis/explaining/predictor.hpp"
#include "analysis/script/row_scores.hpp"
#include "cluster/label_counts.hpp"
#include "data/reading/columns/odd_values.hpp"
#include "data/reading/features/encoding.hpp"
#include "data/reading/options.hpp"
#include "texts/verbatim.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostListed = 30;

Columns columns_of(const Inquiry& inquiry) {
  const Pipeline& pipeline = inquiry.pipeline;
  const std::vector<int>& kinds = inquiry.option("kinds").integers();
  const auto units = from_value<std::vector<std::string>>(inquiry.option("units"));
  Columns columns(pipeline.points.matrix().cols);
  for (int j = 0; j < count(columns); ++j) {
    columns[j].name =
        j < count(pipeline.column_names) ? pipeline.column_names[j] : 'x' + std::to_string(j);
    if (j < count(kinds)) columns[j].kind = static_cast<Column::Kind>(kinds[j]);
    if (j < count(units)) columns[j].unit = units[j];
  }
  return columns;
}

/// Where no gap was filled, the points' median is what would fill one.
void add_fillers(const Matrix& X, TableEncoding& encoding) {
  int j = X.cols;
  for (const ColumnEncoding& column : encoding.columns) j -= column.width();
  std::vector<double> values(X.rows);
  for (ColumnEncoding& column : encoding.columns) {
    if (!column.filler &&
        (column.kind == Column::Kind::number || column.kind == Column::Kind::date)) {
      for (int i = 0; i < X.rows; ++i) values[i] = X(i, j);
      column.filler = median_of(values);
    }
    j += column.width();
  }
}

TableEncoding encoding_for(const Inquiry& inquiry) {
  const Columns columns = columns_of(inquiry);
  const Value& stored = inquiry.option("encoding");
  if (stored.is_none() && has_place(columns))
    throw Error(Error::kInvalidData, {"apply.error.places"});
  TableEncoding encoding =
      stored.is_none() ? encoding_of(columns) : from_value<TableEncoding>(stored);
  if (encoding.features().size() != columns.size()) refuse_table("table.error.damaged");
  add_fillers(inquiry.pipeline.points.matrix(), encoding);
  return encoding;
}

void tell_rule(const Inquiry& inquiry, const Labeller& labeller, Panel& panel) {
  const Record values{{"algorithm", inquiry.estimator.spec.id + ".title"},
                      {"reducer", inquiry.pipeline.prepared.reduce.id + ".title"},
                      {"k", labeller.neighbours()},
                      {"limit", labeller.reach()}};
  if (!labeller.votes()) return panel.notes.push_back({"apply.rule.predict", values});
  panel.values.set("voted", true);
  if (inquiry.estimator.offers(has::core_points)) panel.values.set("cores", true);
  if (labeller.skips_reducer()) return panel.notes.push_back({"apply.rule.unreduced", values});
  panel.notes.push_back({labeller.core_only() ? "apply.rule.cores" : "apply.rule.vote", values});
  const bool limited = labeller.reach() < kInfinity;
  if (limited) panel.values.set("distance", labeller.reach());
  panel.notes.push_back({limited ? "apply.rule.noise" : "apply.rule.no_noise", values});
}

/// Of each cluster, and last of the noise.
std::vector<int> sizes_of(const std::vector<int>& labels, int clusters) {
  std::vector<int> sizes(clusters + 1);
  for (const int label : labels) ++sizes[label < 0 ? clusters : label];
  return sizes;
}

Cell title_cell(const Inquiry& inquiry, int label) {
  if (!finds_clusters(inquiry.estimator))
    return word_cell(label < 0 ? "apply.outliers" : "apply.inliers");
  const Value::List& names = inquiry.option("names").list();
  if (label < 0 || label >= count(names)) return cluster_cell(label);
  return {.text = verbatim(names[label].text()), .label = label};
}

void compare_sizes(const Inquiry& inquiry, const std::vector<int>& labels, Panel& panel) {
  const std::vector<int> first_labels = result_labels(inquiry);
  const int clusters = std::max(count_clusters(labels), count_clusters(first_labels));
  const std::vector<int> now = sizes_of(labels, clusters);
  const std::vector<int> before = sizes_of(first_labels, clusters);
  const auto share = [](int part, int all) -> Cell {
    return {.text = {"apply.percent", {{"percent", std::round(100.0 * part / all)}}}};
  };
  Sheet& sheet = add_sheet(panel,
                           {clusters > kMostListed ? "apply.sizes.first" : "apply.sizes",
                            {{"shown", kMostListed}, {"all", clusters}}},
                           {word_cell("apply.cluster"), word_cell("apply.rows"),
                            word_cell("apply.share"), word_cell("apply.share_before")});
  for (int c = 0; c <= clusters; ++c) {
    if (c < clusters ? c >= kMostListed : now[c] + before[c] == 0) continue;
    add_row(sheet, {title_cell(inquiry, c < clusters ? c : kNoise),
                    {.value = now[c]},
                    share(now[c], count(labels)),
                    share(before[c], count(first_labels))});
  }
}

std::vector<int> roles_of(const std::vector<int>& labels, bool clusters) {
  std::vector<int> roles(labels.size());
  for (int i = 0; i < count(labels); ++i) roles[i] = exported_role(labels[i], !clusters);
  return roles;
}

Run apply(const Inquiry& inquiry, Panel& panel) {
  Labeller labeller(inquiry);
  panel.values.set("like", encoding_value(encoding_for(inquiry)));
  tell_rule(inquiry, labeller, panel);
  // The points of another table may outlast a change of this one.
  const Value& X = inquiry.option("X");
  if (X.is_none() || X.matrix().cols != inquiry.pipeline.points.matrix().cols) co_return;
  std::vector<int> labels;
  std::vector<double> scores;
  co_await labeller.prepare();
  co_await labeller.label(X.matrix(), labels, scores);
  compare_sizes(inquiry, labels, panel);
  panel.values.set("roles", roles_of(labels, finds_clusters(inquiry.estimator)));
  panel.values.merge({{"labels", std::move(labels)}, {"scores", std::move(scores)}});
}

Run save(const Inquiry& inquiry, Panel& panel) {
  Labeller labeller(inquiry);
  const TableEncoding encoding = encoding_for(inquiry);
  co_await labeller.prepare();
  const Record steps{
      {"$class", "Pipeline"}, {"steps", labeller.saved_steps()}, {"warnings", Value::List()}};
  panel.values.set("pipeline", Record{{"$class", "TablePipeline"},
                                      {"encoding", encoding_value(encoding)},
                                      {"pipeline", steps},
                                      {"cluster_names", inquiry.option("names")},
                                      {"noise_distance", labeller.reach()},
                                      {"detects", labeller.detects()}});
}

}  // namespace

Analysis apply_analysis() {
  return {{.id = "apply", .options = vote_options(), .fold = PanelSpec::Fold::none},
          gives_labels,
          apply};
}

Analysis saved_pipeline_analysis() {
  return {{.id = "saved-pipeline", .options = vote_options(), .fold = PanelSpec::Fold::none},
          gives_labels,
          save};
}

}  // namespace cp::inline analysis
