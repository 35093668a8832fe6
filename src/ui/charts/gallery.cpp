#include "ui/charts/gallery.hpp"

#include "app/folds.hpp"
#include "ui/charts/chart.hpp"
#include "ui/panels/parameter_control.hpp"

namespace cp {

void draw_charts(Ui& ui, Desk& desk, Column& column, std::span<const Chart> charts,
                 const PanelSpec* spec) {
  Workspace& workspace = desk.workspace;
  for (const Chart& chart : charts) {
    ChartInput input = draw_chart(ui, column.take(std::min(column.width() * 0.85F, 200.0F)), chart,
                                  workspace.track().colours);
    if (!input.lit.empty()) desk.lit = std::move(input.lit);
    column.take(6);
    if (!chart.caption.empty())
      column.paragraph("caption." + chart.id, chart.caption, kSmall, ui.theme.muted);
    if (!input.set) continue;
    const Field& set = *input.set;
    if (spec != nullptr && find_parameter(spec->options, set.name) != nullptr) {
      set_panel_option(workspace.presentation, *spec, set);
    } else if (const auto* parameter = find_parameter(workspace.algorithm().parameters, set.name)) {
      ParameterControl(workspace, 0, *parameter).set(set.value);
    }
  }
}

}  // namespace cp
