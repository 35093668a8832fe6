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

void draw_linked(Ui& ui, UiState& state, const Box& box, const Chart& chart,
                 const PanelSpec* spec) {
  ChartInput input = draw_chart(ui, box, chart, state.workspace);
  if (input.set) follow_guide(state.workspace, spec, chart, *input.set);
  if (!input.lit.empty()) state.lit = std::move(input.lit);
}

}  // namespace

void draw_chart_grid(Ui& ui, UiState& state, const Box& box, std::span<const Chart> charts,
                     const PanelSpec* spec) {
  const int cells = count(charts);
  const float words = cells > 1 ? 22 : 0;
  const float aspect = charts[0].size == Chart::Size::full ? 1.5F : 1;
  const auto rows_for = [cells](int columns) { return (cells + columns - 1) / columns; };
  const auto side_for = [&](int columns) {
    return std::min(box.width() / columns / aspect, box.height() / rows_for(columns) - words);
  };
  int columns = 1;
  for (int tried = 2; tried <= cells; ++tried)
    columns = side_for(tried) > side_for(columns) ? tried : columns;
  const Pixel size = aspect > 1 ? Pixel{box.width() / columns, box.height() / rows_for(columns)}
                                : Pixel{side_for(columns), side_for(columns) + words};
  const Pixel corner{box.centre().x - size.x * columns / 2,
                     box.centre().y - size.y * rows_for(columns) / 2};
  for (int i = 0; i < cells; ++i) {
    const int row = i / columns;
    const Pixel at{std::round(corner.x + size.x * (i % columns)),
                   std::round(corner.y + size.y * row)};
    Box cell = Box{at.x, at.y, at.x + std::floor(size.x), at.y + std::floor(size.y)}.inset(
        cells > 1 ? 3 : 0, cells > 1 ? 3 : 0);
    const Box under = cell.cut_bottom(words);
    if (cells > 1)
      ui.write(under, ui.texts.plain(charts[i].caption), ui.theme.text, kSmall, kMiddle);
    draw_linked(ui, state, cell, charts[i], spec);
  }
}

void draw_charts(Ui& ui, UiState& state, Stack& column, std::span<const Chart> charts,
                 const PanelSpec* spec) {
  if (state.chart_room > 0 && !charts.empty()) {
    const Message caption = count(charts) == 1 ? charts[0].caption : Message{};
    const float words =
        caption.empty()
            ? 0
            : Paragraph(ui.paint, ui.texts.spans(caption), kSmall, column.width()).height();
    draw_chart_grid(ui, state, column.take(std::max(state.chart_room - words - 6, 150.0F)), charts,
                    spec);
    column.take(6);
    if (!caption.empty()) column.note("caption." + charts[0].id, caption);
    return;
  }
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
    draw_linked(ui, state, box, chart, spec);
    if (!full) continue;
    column.take(6);
    if (!chart.caption.empty()) column.note("caption." + chart.id, chart.caption);
    if (!chart.caption.empty() && &chart != &charts.back()) column.take(8);
  }
}

}  // namespace cp::inline ui
