#include "app/tools/plot_tool.hpp"
#include "app/view/lasso.hpp"

namespace cp::inline app {
namespace {

void select_point(const Stroke& stroke) {
  stroke.workspace.toggle_selected(stroke.row);
  if (stroke.row < 0) stroke.workspace.select_rows({});
}

void select_within(const Stroke& stroke, std::span<const Place> lasso) {
  const Plotted& plotted = stroke.workspace.plotted(stroke.model);
  stroke.workspace.select_rows(rows_within(*plotted.table, plotted.axes, lasso));
}

}  // namespace

const PlotTool kSelectTool{.id = "select",
                           .common = true,
                           .edits = false,
                           .needs_table = false,
                           .fold = "point",
                           .click = select_point,
                           .enclose = select_within};

}  // namespace cp::inline app
