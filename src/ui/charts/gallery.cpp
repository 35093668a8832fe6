#include "ui/charts/gallery.hpp"

#include "app/folds.hpp"
#include "ui/charts/chart.hpp"
#include "ui/panels/parameter_control.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp {
namespace {

void follow_guide(Workspace& workspace, const PanelSpec* spec, const Field& set) {
  if (set.name == "step") {
    workspace.timeline.seek(workspace.track(), set.value.integer());
  } else if (spec != nullptr && find_parameter(spec->options, set.name) != nullptr) {
    set_panel_option(workspace.presentation, *spec, set);
  } else if (const auto* parameter = find_parameter(workspace.algorithm().parameters, set.name)) {
    ParameterControl(workspace, 0, *parameter).set(set.value);
  }
}

}  // namespace

void draw_charts(Ui& ui, Desk& desk, Column& column, std::span<const Chart> charts,
                 const PanelSpec* spec) {
  Workspace& workspace = desk.workspace;
  const float across = std::max(std::round(column.width() / 76), 1.0F);
  const float side = std::floor((column.width() + kGap) / across - kGap);
  // Under the plot of a phone there is little height.
  const float tallest = ui.row > 30 ? 156 : 200;
  Box shelf;
  for (const Chart& chart : charts) {
    const bool full = chart.size == Chart::Size::full;
    if (!full && shelf.width() < side) shelf = column.take(side + 24);
    Box box = full ? column.take(std::min(std::round(column.width() * 0.8F), tallest))
                   : shelf.cut_left(side + kGap);
    if (!full) {
      box.cut_right(kGap);
      const Paragraph caption(ui.paint, ui.texts.spans(chart.caption), kTiny, 2 * side);
      caption.draw(ui.paint, {box.centre().x - caption.width() / 2, box.cut_bottom(24).top + 2},
                   ui.theme.text);
    }
    ChartInput input = draw_chart(ui, box, chart, workspace);
    if (input.set) follow_guide(workspace, spec, *input.set);
    if (!input.lit.empty()) desk.lit = std::move(input.lit);
    if (!full) continue;
    column.take(6);
    if (!chart.caption.empty())
      column.paragraph("caption." + chart.id, chart.caption, kSmall, ui.theme.muted);
  }
}

}  // namespace cp
