#include "ui/panels/explanation.hpp"

#include "ui/charts/chart.hpp"
#include "ui/panels/parameter_control.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp {
namespace {

void draw_code(Ui& ui, const Workspace& workspace, Column& column) {
  constexpr TextStyle kCode{13};
  const Spec& spec = workspace.algorithm();
  column.heading("section.steps");
  for (int line = 1; line <= spec.code_lines; ++line) {
    const std::string number = std::to_string(line);
    const Paragraph text(ui.paint, ui.texts.spans({spec.id + ".code." + number}), kCode,
                         column.width() - 26);
    const Box box = column.take(text.height() + 8);
    const bool lit = workspace.track().shot.caption.line == line;
    if (lit) ui.paint.box(box.inset(-4, 0), ui.theme.accent_soft, 6);
    ui.paint.text({box.left + 8, box.top + 13}, number, lit ? ui.theme.link : ui.theme.muted,
                  {13, lit}, kMiddle);
    text.draw(ui.paint, {box.left + 22, box.top + 4}, ui.theme.text);
    ui.expose({.id = "code." + number,
               .kind = "text",
               .label = number + ". " + text.plain(),
               .box = box,
               .on = lit});
  }
}

void draw_figures(Ui& ui, const Track& track, Column& column) {
  column.heading(track.shot.step == track.steps ? "section.result" : "section.so_far");
  for (const Figure& figure : track.shot.frame.figures) {
    const Box box = column.take(24);
    const std::string value = figure.value.is_none()   ? "–"
                              : figure.value.is_text() ? ui.texts[figure.value.text()]
                                                       : show(figure.value);
    const std::string name = ui.texts[figure.key];
    const float room = box.width() - ui.paint.width(value, kStrong) - 8;
    ui.paint.text({box.left, box.centre().y}, fitted(ui.paint, name, kBody, room), ui.theme.text,
                  kBody, kLeft);
    ui.paint.text({box.right, box.centre().y}, value, ui.theme.text, kStrong, kRight);
    ui.expose({.id = figure.key, .kind = "text", .label = name + ": " + value, .box = box});
  }
}

void draw_charts(Ui& ui, Desk& desk, Column& column) {
  Workspace& workspace = desk.workspace;
  const Track& track = workspace.track();
  std::optional<Field> set;
  for (const Chart& chart : track.shot.frame.charts) {
    if (!workspace.presentation.panels.has(chart.id)) continue;
    column.heading("panel." + chart.id);
    ChartInput input =
        draw_chart(ui, column.take(std::min(column.width() * 0.85F, 200.0F)), chart, track.colours);
    if (!input.lit.empty()) desk.lit = std::move(input.lit);
    if (input.set) set = std::move(input.set);
    column.take(6);
    if (!chart.caption.empty())
      column.paragraph("caption." + chart.id, chart.caption, kSmall, ui.theme.muted);
  }
  if (!set) return;
  if (const Parameter* parameter = find_parameter(workspace.algorithm().parameters, set->name))
    ParameterControl(workspace, 0, *parameter).set(set->value);
}

}  // namespace

void draw_explanation(Ui& ui, Desk& desk, Column& column) {
  const Selection& panels = desk.workspace.presentation.panels;
  const Track& track = desk.workspace.track();
  if (panels.has("steps")) draw_code(ui, desk.workspace, column);
  if (panels.has("result") && !track.shot.frame.figures.empty()) draw_figures(ui, track, column);
  draw_charts(ui, desk, column);
}

}  // namespace cp
