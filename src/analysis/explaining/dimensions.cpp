#include "analysis/explaining/dimensions.hpp"

#include <algorithm>

#include "analysis/inspection.hpp"
#include "pipeline/pipeline.hpp"
#include "reduce/linear/stories.hpp"

namespace cp::inline analysis {
namespace {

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

Matrix as_images(Matrix rows, const Matrix& X) {
  const auto [low, high] = std::ranges::minmax(X.data);
  for (double& x : rows.data) x = high > low ? (x - low) / (high - low) : 0;
  return rows;
}

void declare_dimension_analyses(Analyses& analyses) {
  analyses.push_back(
      {{.id = "rebuilt", .reads = reads::selection, .only_if = "rebuildable"}, always, rebuilt});
  analyses.push_back(projection_line_analysis());
}

}  // namespace cp::inline analysis
