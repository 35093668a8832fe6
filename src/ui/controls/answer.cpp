#include "ui/controls/answer.hpp"

#include "app/view/cluster_names.hpp"
#include "app/view/folds.hpp"
#include "texts/verbatim.hpp"
#include "ui/charts/gallery.hpp"
#include "ui/plot/captions.hpp"
#include "ui/widgets/inputs.hpp"
#include "ui/widgets/paragraph.hpp"
#include "ui/widgets/sheet.hpp"

namespace cp::inline ui {
namespace {

/// Returns none unless the user changed it.
Value draw_option(Ui& ui, Stack& column, const std::string& id, const Parameter& option,
                  const Value& value, double span, bool slow) {
  const std::string label = ui.texts[id];
  column.take(6);
  Box row = column.take(ui.row);
  if (option.accepts(takes::flag)) {
    // One that starts long work has another name while that goes on.
    const bool running = slow && value.flag() && ui.texts.has(id + ".running");
    const Button toggle{
        .id = id, .label = running ? ui.texts[id + ".running"] : label, .on = value.flag()};
    return toggle.draw(ui, row) ? Value(!value.flag()) : Value();
  }
  const std::string name = fitted(ui.paint, label, kSmall, row.width() / 2);
  ui.paint.text({row.left, row.centre().y}, name, ui.theme.text, kSmall, kLeft);
  row.cut_left(std::ceil(ui.paint.width(name, kSmall)) + 10);
  if (!option.choices.empty()) {
    Menu menu{id, label};
    for (const std::string& choice : option.choices) {
      menu.add(ui.texts[(id + '.').append(choice)], value.is(choice));
    }
    const auto picked = menu.draw(ui, row);
    return picked ? Value(option.choices[*picked]) : Value();
  }
  const std::string text = value.is_none() ? "–" : show(value);
  ui.paint.text({row.right, row.centre().y}, text, ui.theme.text, kStrong, kRight);
  row.cut_right(option.accepts(takes::integer) ? 28 : 56);
  const Slider slider{id, label, slider_scale(option, span),
                      value.is_number() ? std::optional(value.number()) : std::nullopt, text};
  const auto moved = slider.draw(ui, row);
  return moved ? Value(*moved) : Value();
}

/// Says that the answer is on its way, or comes from a sample.
void draw_status(Ui& ui, Stack& column, const std::string& id, Answer& answer) {
  const bool sampled = answer.panel.sample > 0;
  const bool slow = answer.progress < 1;
  // The bar always has its room, so that a chart stays under the hand that drags it.
  const Box bar = column.take(4).inset(0, 0.5F);
  if (slow) {
    const double share = std::max(answer.progress, 0.0);
    ui.expose({.id = id + ".progress",
               .kind = "text",
               .label = ui.texts.plain({"answer.progress", {{"percent", std::round(100 * share)}}}),
               .box = bar});
    ui.progress(bar, share);
  }
  if (sampled) {
    column.paragraph(
        id + ".sample",
        {"answer.sample", {{"sample", answer.panel.sample}, {"rows", answer.table->rows()}}},
        kSmall, ui.theme.text);
  } else if (!answer.exact || !slow) {
    return;
  }
  column.take(4);
  const Button button{.id = id + (answer.exact ? ".cancel" : ".exact"),
                      .label = ui.texts[answer.exact ? "answer.cancel" : "answer.exact"]};
  if (column.button(button)) answer.exact = !answer.exact;
}

}  // namespace

void draw_figures(Ui& ui, Stack& column, const std::vector<Figure>& figures,
                  const std::string& prefix) {
  for (const Figure& figure : figures) {
    const Box box = column.take(24);
    const std::string value = figure.value.is_none()   ? "–"
                              : figure.value.is_text() ? ui.texts[figure.value.text()]
                                                       : show(figure.value);
    const std::string name = ui.texts[figure.key];
    const float room = box.width() - ui.paint.width(value, kStrong) - 8;
    ui.paint.text({box.left, box.centre().y}, fitted(ui.paint, name, kBody, room), ui.theme.text,
                  kBody, kLeft);
    ui.paint.text({box.right, box.centre().y}, value, ui.theme.text, kStrong, kRight);
    ui.expose({.id = prefix + figure.key,
               .kind = "text",
               .label = (name + ": ").append(value),
               .box = box});
    if (const std::string about = figure.key + ".about"; ui.texts.has(about)) {
      column.note(prefix + about, {about});
      column.take(4);
    }
    const std::string help = figure.key + ".help";
    if (ui.texts.has(help) && ui.touch(prefix + help, box).hovered) ui.tip = ui.texts.plain({help});
  }
}

const Answer& draw_answer(Ui& ui, UiState& state, Stack& column, const PanelSpec& spec,
                          const Record& more, bool with_charts) {
  Workspace& workspace = state.workspace;
  Record options = panel_options(workspace.presentation, spec);
  options.merge(more);
  Answer& answer = workspace.track().ask(spec, options);
  const Panel& panel = answer.panel;
  draw_status(ui, column, spec.id, answer);
  if (!answer.problem.empty())
    column.paragraph(spec.id + ".problem", answer.problem, kSmall, ui.theme.text);
  const TablePtr table = answer.table ? answer.table : workspace.scene().data.table;
  const Texts::Names& names = point_names(*table);
  const bool large = state.chart_room > 0;
  if (with_charts && large) draw_charts(ui, state, column, panel.charts, &spec);
  for (int i = 0; i < count(panel.notes); ++i) {
    column.paragraph(spec.id + ".note." + std::to_string(i), panel.notes[i], kSmall, ui.theme.text,
                     names);
    column.take(6);
  }
  draw_figures(ui, column, panel.figures, spec.id + '.');
  if (with_charts && !large) draw_charts(ui, state, column, panel.charts, &spec);
  draw_images(ui, column, spec.id, panel.values, workspace.track().colours);

  for (const Parameter& option : spec.options) {
    const Control& control = option.control;
    if (control.place == Control::Place::hidden) continue;
    // Such an option waits for the answer to have a value of that name.
    if (!control.only_if.empty() && !panel.values.has(control.only_if)) continue;
    const Value& value = options.has(option.name)        ? options[option.name]
                         : panel.values.has(option.name) ? panel.values[option.name]
                                                         : option.initial;
    const Value next = draw_option(ui, column, spec.id + ".option." + option.name, option, value,
                                   workspace.span(), answer.progress < 1);
    if (!next.is_none()) set_panel_option(workspace.presentation, spec, {option.name, next});
  }
  // Sheets change in length, so they come last and move no option from under the pointer.
  column.take(4);
  for (int i = 0; i < count(panel.sheets); ++i) {
    Sheet sheet = panel.sheets[i];
    for (std::vector<Sheet::Cell>& cells : sheet.cells) {
      if (Message& heading = cells[0].text; heading.key == "inspect.class")
        heading = answer.table->class_title(heading.values["number"].integer());
      if (Sheet::Cell& heading = cells[0]; heading.text.key == "cards.numbered")
        heading.text = verbatim(cluster_name(ui.texts, workspace.track(), heading.label));
    }
    const int row = draw_sheet(ui, column, spec.id + ".sheet." + std::to_string(i), sheet,
                               workspace.track().colours, names);
    if (row >= 0) state.lit = {row};
  }
  return answer;
}

}  // namespace cp::inline ui
