#include "analysis/explaining/dimensions.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/inspection.hpp"
#include "core/rounding.hpp"
#include "pipeline/pipeline.hpp"
#include "reduce/linear/stories.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostProfiled = 20;
constexpr int kMostColumns = 20;

/// With ink from 0 to 1 over the range of all the points' pixels.
Matrix as_images(Matrix rows, const Matrix& X) {
  const auto [low, high] = std::ranges::minmax(X.data);
  for (double& x : rows.data) x = high > low ? (x - low) / (high - low) : 0;
  return rows;
}

/// Those whose variance the clusters explain best, in the table's order.
std::vector<int> telling_columns(const Matrix& X, const Matrix& means,
                                 const std::vector<int>& sizes) {
  const Point overall = column_means(X);
  const Point variances = column_variances(X);
  Point explained(X.cols);
  for (int j = 0; j < X.cols; ++j) {
    for (int c = 0; c < means.rows && variances[j] > 0; ++c)
      explained[j] += sizes[c] * std::pow(means(c, j) - overall[j], 2) / variances[j];
  }
  for (int i = 0; i < std::min(X.cols, kMostColumns); ++i)
    *std::ranges::max_element(explained) = -1;
  std::vector<int> columns;
  for (int j = 0; j < X.cols; ++j) {
    if (explained[j] < 0) columns.push_back(j);
  }
  return columns;
}

/// Short enough for several clusters to stand side by side.
double brief(double mean) {
  return std::abs(mean) < 100 ? round_to_digits(mean, 3) : std::round(mean);
}

Run profile(const Inquiry& inquiry, Panel& panel) {
  const Matrix& X = inquiry.pipeline.points.matrix();
  const std::vector<std::string>& names = inquiry.pipeline.column_names;
  const std::vector<int> labels = result_labels(inquiry);
  const Bounds bounds = bounds_of(X);
  const int found = labels.empty() ? 0 : std::ranges::max(labels) + 1;
  const int clusters = std::clamp(found, 0, kMostProfiled);
  if (clusters == 0) co_return panel.notes.push_back({"profile.none"});
  if (found > clusters)
    panel.notes.push_back({"profile.first", {{"shown", clusters}, {"all", found}}});
  Matrix means(clusters, X.cols);
  std::vector<int> sizes(clusters);
  for (int i = 0; i < X.rows; ++i) {
    const int c = labels[i];
    if (c < 0 || c >= clusters) continue;
    const double share = 1.0 / ++sizes[c];
    for (int j = 0; j < X.cols; ++j) means(c, j) += share * (X(i, j) - means(c, j));
  }
  if (image_side(names) > 0) {
    std::vector<int> own(clusters);
    for (int c = 0; c < clusters; ++c) own[c] = c;
    panel.notes.push_back({"profile.images"});
    panel.values = {{"images", as_images(std::move(means), X)},
                    {"captions", Value::List(sizes.begin(), sizes.end())},
                    {"labels", std::move(own)}};
    co_return;
  }

  Sheet& sheet = panel.sheets.emplace_back();
  sheet.caption = {X.cols > kMostColumns ? "profile.telling" : "profile.caption",
                   {{"shown", kMostColumns}, {"all", X.cols}}};
  sheet.cells = {{{}}, {word_cell("profile.size")}};
  for (int c = 0; c < clusters; ++c) {
    sheet.cells[0].push_back(cluster_cell(c));
    sheet.cells[1].push_back({sizes[c]});
  }
  for (const int j : telling_columns(X, means, sizes)) {
    const Message name = j < count(names) ? Message{"pipeline.name", {{"name", names[j]}}}
                                          : Message{"pipeline.column", {{"number", j}}};
    std::vector<Cell>& cells = sheet.cells.emplace_back(1, Cell{.text = name});
    double highest = -kInfinity;
    for (int c = 0; c < clusters; ++c)
      highest = sizes[c] > 0 ? std::max(highest, means(c, j)) : highest;
    for (int c = 0; c < clusters; ++c) {
      cells.push_back(sizes[c] == 0 ? Cell{}
                                    : Cell{.value = brief(without_noise(
                                               means(c, j), bounds.high[j] - bounds.low[j])),
                                           .strong = clusters > 1 && means(c, j) == highest});
    }
  }
}

Run rebuilt(const Inquiry& inquiry, Panel& panel) {
  constexpr int kShown = 5;
  const Pipeline& pipeline = inquiry.pipeline;
  if (!pipeline.prepared.has("rebuildable")) co_return;
  const Matrix& X = pipeline.points.matrix();
  std::vector<int> rows = inquiry.query.selected;
  for (int i = 0; count(rows) < 2 * kShown; ++i) rows.push_back(i % X.rows);
  Value back =
      pipeline.reducer->call("inverse_transform", take_rows(pipeline.reduced.matrix(), rows));
  if (pipeline.scaler) back = pipeline.scaler->call("inverse_transform", back);
  Matrix images(0, X.cols);
  for (int first = 0; first < count(rows); first += kShown) {
    for (int i = first; i < first + kShown; ++i) images.append_row(X.row(rows[i]));
    for (int i = first; i < first + kShown; ++i) images.append_row(back.matrix().row(i));
  }
  double kept = 0;
  for (const double share : pipeline.reducer->fit.model()[kVarianceShares]) kept += share;
  panel.notes.push_back({"rebuilt.note",
                         {{"components", pipeline.prepared.components},
                          {"columns", X.cols},
                          {"kept", as_percent(kept)}}});
  panel.values = {{"images", as_images(std::move(images), X)}};
}

}  // namespace

void declare_dimension_analyses(Analyses& analyses) {
  analyses.push_back(
      {{.id = "rebuilt", .reads = reads::selection, .only_if = "rebuildable"}, always, rebuilt});
  analyses.push_back(projection_line_analysis());
  analyses.push_back({{.id = "profile", .only_if = "table"}, always, profile});
}

}  // namespace cp::inline analysis
