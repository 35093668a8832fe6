#include "ui/charts/gallery.hpp"

#include "app/view/folds.hpp"
#include "ui/charts/chart.hpp"
#include "ui/controls/parameter_control.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {
namespace {

/// The share of a histogram that lies below a value.
double share_below(const Series& bars, double value) {
  const double width = bars.x[1] - bars.x[0];
  double below = 0;
  double total = 0;
  for (int i = 0; i < count(bars.x); ++i) {
    below += bars.y[i] * std::clamp((value - bars.x[i]) / width + 0.5, 0.0, 1.0);
    total += bars.y[i];
  }
  return below / total;
}

void follow_guide(Workspace& workspace, const PanelSpec* spec, const Chart& chart, Field set) {
  if (set.name == "step") {
    workspace.timeline.seek(workspace.track(), set.value.integer());
  } else if (spec != nullptr && find_parameter(spec->options, set.name) != nullptr) {
    set_panel_option(workspace.presentation, *spec, set);
  } else if (set.name.starts_with(kReducePrefix) && workspace.reducer() != nullptr) {
    const std::string name = set.name.substr(kReducePrefix.size());
    if (const auto* own = find_parameter(workspace.reducer()->parameters, name))
      ParameterControl(workspace, ParameterControl::kReducer, *own).set(set.value);
  } else if (const auto* parameter = find_parameter(workspace.algorithm().parameters, set.name)) {
    // A parameter that is a share is the part of the histogram that the guide cuts off.
    if (parameter->range.high <= 1 && chart.series[0].style == Series::Style::bars) {
      const double share =
          std::round(1000 * share_below(chart.series[0], set.value.number())) / 1000;
      set.value = std::clamp(share, parameter->control.low, parameter->control.high);
    }
    ParameterControl(workspace, 0, *parameter).set(set.value);
  }
}

}  // namespace

void draw_charts(Ui& ui, UiState& state, Stack& column, std::span<const Chart> charts,
                 const PanelSpec* spec) {
  Workspace& workspace = state.workspace;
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
    if (input.set) follow_guide(workspace, spec, chart, *input.set);
    if (!input.lit.empty()) state.lit = std::move(input.lit);
    if (!full) continue;
    column.take(6);
    if (!chart.caption.empty())
      column.paragraph("caption." + chart.id, chart.caption, kSmall, ui.theme.muted);
  }
}

}  // namespace cp::inline ui
