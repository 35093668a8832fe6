#include "ui/export/dialogs.hpp"

#include <imgui.h>

#include "app/folds.hpp"
#include "ui/layout.hpp"
#include "ui/panels/parameter_control.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp {
namespace {

constexpr int kMostScriptNames = 1000;
constexpr std::size_t kMostShownBytes = 200'000;
constexpr int kMostSvgPoints = 200'000;

/// Whether every model has its result. If one has a problem instead, it says so.
bool results_are_in(Ui& ui, const Workspace& workspace, Column& column) {
  bool all_in = true;
  for (int model = 0; model < count(workspace.scene().models); ++model) {
    const Track& track = workspace.track(model);
    all_in = all_in && !track.fitting();
    if (track.problem.empty()) continue;
    column.paragraph("export.problem", track.problem, kBody, ui.theme.warning_text);
    column.take(10);
    return false;
  }
  return all_in;
}

Value names_of(const Table& table, int most) {
  if (table.names.empty() || table.rows() > most) return {};
  return Value::List(table.names.begin(), table.names.end());
}

/// The models as they ran, less the parameters that played no part.
Value::List stages_of(Workspace& workspace) {
  Value::List stages;
  for (int model = 0; model < count(workspace.scene().models); ++model) {
    const Track& track = workspace.track(model);
    Record parameters = track.outcome.parameters;
    for (const Parameter& each : workspace.algorithm(model).parameters) {
      if (!each.control.only_if.empty() && !ParameterControl(workspace, model, each).applies())
        parameters.erase(each.name);
    }
    stages.emplace_back(
        Record{{"id", track.algorithm}, {"parameters", parameters}, {"labels", track.labels}});
  }
  return stages;
}

Record script_options(Workspace& workspace, const char* language) {
  const Scene& scene = workspace.scene();
  Record options{{"language", language},
                 {"names", names_of(*scene.table, kMostScriptNames)},
                 {"stages", stages_of(workspace)}};
  if (const Spec* dataset = workspace.dataset()) {
    options.set("source", Record{{"id", dataset->id},
                                 {"parameters",
                                  playground_values(*dataset, scene.source.chosen, scene.seed)}});
  }
  return options;
}

std::string file_name(const Workspace& workspace) {
  return count(workspace.scene().models) == 1 ? workspace.algorithm().id : "comparison";
}

void tend_portrait(Ui& ui, Desk& desk) {
  Record picture = desk.portrait ? desk.portrait->photograph(ui, 2) : Record();
  if (picture.empty()) return;
  desk.portrait.reset();
  picture.set("name", file_name(desk.workspace) + ".png");
  desk.request("png", std::move(picture));
}

/// A button with a sentence beside it.
bool draw_choice(Ui& ui, Column& column, const std::string& id, const Message& about,
                 bool enabled) {
  const Paragraph text(ui.paint, ui.texts.spans(about), {13}, column.width() - 88);
  Box row = column.take(std::max(text.height(), ui.row));
  column.take(12);
  const Box own = row.cut_left(76).inset(0, std::floor((row.height() - ui.row) / 2));
  const bool pressed = Button{.id = id, .label = ui.texts[id], .enabled = enabled}.draw(ui, own);
  text.draw(ui.paint, {row.left + 12, std::round(row.centre().y - text.height() / 2)},
            ui.theme.text);
  ui.expose({.id = id + ".about", .kind = "text", .label = text.plain(), .box = row});
  return pressed;
}

/// The CSV of a table that came from a file. Its scores are worked out while the dialog is open.
void draw_rows_choice(Ui& ui, Desk& desk, Column& column, const std::string& name, bool ready) {
  Workspace& workspace = desk.workspace;
  const Table& table = workspace.table();
  Value::List models;
  std::string kind = "waiting";
  bool scored = ready;
  for (int model = 0; ready && model < count(workspace.scene().models); ++model) {
    Track& track = workspace.track(model);
    const Answer& answer = track.ask(*find_panel(workspace.offer, "row_scores"));
    Record scores = answer.panel.values;
    scored = scored && track.answered();
    kind = scores.has("kind") ? scores["kind"].text() : "plain";
    scores.merge({{"id", track.algorithm}, {"labels", track.labels}});
    models.emplace_back(std::move(scores));
  }
  if (!draw_choice(ui, column, "export.csv", {"table.export." + (scored ? kind : "waiting")},
                   scored))
    return;
  desk.request("csv",
               {{"name", name + ".csv"},
                {"X", table.X},
                {"column_names", Value::List(table.column_names.begin(), table.column_names.end())},
                {"file", table.file},
                {"lines", table.lines},
                {"models", models}});
}

}  // namespace

void draw_script_dialog(Ui& ui, Desk& desk, Column& column) {
  Workspace& workspace = desk.workspace;
  const bool ready = results_are_in(ui, workspace, column);
  const auto pressed = [&](const Button& button) {
    return button.draw(ui, column.take_inline(button.width(ui)));
  };
  for (const bool javascript : {false, true}) {
    const std::string id = javascript ? "script.javascript" : "script.python";
    if (!pressed({.id = id, .label = ui.texts[id], .on = desk.javascript == javascript})) continue;
    desk.javascript = javascript;
    desk.answers.clear();
  }
  const char* language = desk.javascript ? "javascript" : "python";
  const Panel none;
  const Panel& panel =
      !ready ? none
             : workspace.track()
                   .ask(*find_panel(workspace.offer, "script"), script_options(workspace, language))
                   .panel;
  const bool written = panel.values["language"].is(language);
  const Value text = written ? panel.values["text"] : "";

  column.paragraph("script.about", {std::string("script.about.") + language}, kSmall,
                   ui.theme.muted);
  std::vector<Message> notes = written ? panel.notes : none.notes;
  if (text.text().size() > kMostShownBytes) notes.push_back({"script.cut"});
  for (int i = 0; i < count(notes); ++i)
    column.paragraph("script.note." + std::to_string(i), notes[i], kSmall, ui.theme.warning_text);
  column.take(8);
  const std::string_view shown = std::string_view(text.text()).substr(0, kMostShownBytes);
  code_box(
      ui, "script.text", ui.texts["script.text"],
      column.take(std::clamp(ImGui::GetIO().DisplaySize.y - 190 - 4 * ui.row, 110.0F, 380.0F)),
      written ? std::string(shown.substr(0, shown.rfind('\n') + 1)) : ui.texts["script.waiting"]);
  column.take(10);
  if (pressed({.id = "script.copy",
               .label = ui.texts["script.copy"],
               .look = Button::Look::primary,
               .enabled = written}))
    desk.request("copy", {{"text", text}});
  if (pressed(
          {.id = "script.download", .label = ui.texts["script.download"], .enabled = written})) {
    desk.request("download", {{"name", desk.javascript ? "clustering.mjs" : "clustering.py"},
                              {"type", "text/plain"},
                              {"content", text}});
  }
  draw_copy_status(ui, desk, column);
}

void draw_export_dialog(Ui& ui, Desk& desk, Column& column) {
  Workspace& workspace = desk.workspace;
  const Table& table = workspace.table();
  const bool ready = results_are_in(ui, workspace, column) && !desk.recording;
  const bool alone = count(workspace.scene().models) == 1;
  const std::string name = file_name(workspace);
  const bool small = table.rows() <= kMostSvgPoints;

  if (!workspace.scene().generated() && !table.lines.empty()) {
    draw_rows_choice(ui, desk, column, name, ready);
  } else if (draw_choice(ui, column, "export.csv", {"export.csv.about"}, ready)) {
    desk.request(
        "csv", {{"name", name + ".csv"},
                {"X", table.X},
                {"names", names_of(table, kMaxPoints)},
                {"column_names", Value::List(table.column_names.begin(), table.column_names.end())},
                {"classes", table.classes},
                {"class_names", Value::List(table.class_names.begin(), table.class_names.end())},
                {"models", stages_of(workspace)}});
  }
  if (draw_choice(ui, column, "export.png", {"export.png.about"}, ready)) {
    desk.portrait.emplace(desk);
    ui.animating = true;
  }
  if (draw_choice(ui, column, "export.svg",
                  {small ? "export.svg.about" : "export.svg.limit", {{"limit", kMostSvgPoints}}},
                  ready && small)) {
    desk.request(
        "download",
        {{"name", name + ".svg"}, {"type", "image/svg+xml"}, {"content", Slide(desk).svg(ui)}});
  }
  if (draw_choice(ui, column, "export.gif", {alone ? "export.gif.about" : "export.gif.one"},
                  ready && alone)) {
    desk.recording.emplace(desk);
    ui.animating = true;
  }

  Message status;
  for (const auto& [service, answer] : desk.answers) {
    if (answer.has("error")) status = {"export.failed", answer};
  }
  if (desk.recording) {
    Box bar = column.take(4);
    ui.paint.box(bar, ui.theme.track, 2);
    ui.paint.box(bar.cut_left(bar.width() * static_cast<float>(desk.recording->progress())),
                 ui.theme.accent, 2);
    column.take(6);
    status = {"export.recording"};
  }
  if (!status.empty()) column.paragraph("export.status", status, kSmall, ui.theme.muted);
}

void tend_recording(Ui& ui, Desk& desk) {
  tend_portrait(ui, desk);
  if (!desk.recording || (desk.dialog.id == "export" && desk.recording->advance(ui, desk))) return;
  Track& track = desk.workspace.track();
  if (track.result_serial == desk.recording->result_serial && !track.fitting())
    track.seek(desk.recording->step_before);
  desk.recording.reset();
}

}  // namespace cp
