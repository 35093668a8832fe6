#include "ui/export/export_dialog.hpp"

#include <algorithm>

#include "app/folds.hpp"
#include "ui/export/results.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp {
namespace {

constexpr int kMostSvgPoints = 200'000;

std::string file_name(const Workspace& workspace) {
  return count(workspace.scene().models) == 1 ? workspace.algorithm().id : "comparison";
}

void tend_portrait(Ui& ui, Desk& desk) {
  // Drawing the picture and copying it out are each enough for a frame.
  if (desk.answers.contains("portrait")) {
    desk.request("png", desk.answers["portrait"]);
    desk.answers.erase("portrait");
  }
  Record picture = desk.portrait ? desk.portrait->photograph(ui, 2) : Record();
  if (picture.empty()) return;
  desk.portrait.reset();
  picture.set("name", file_name(desk.workspace) + ".png");
  desk.answers["portrait"] = std::move(picture);
  ui.animating = true;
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

/// The rows of a table that came from a file. Its scores are worked out while the dialog is open.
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
  const bool excel = draw_choice(ui, column, "export.xlsx",
                                 {"table.export." + (scored ? kind : "waiting")}, scored);
  if (!draw_choice(ui, column, "export.csv", {"table.export.csv"}, scored) && !excel) return;
  const char* format = excel ? "xlsx" : "csv";
  const std::string& source = table.file.record()["name"].text();
  // The file's cells stand for all the points but those that were added.
  const bool added = std::ranges::find(table.lines, -1) != table.lines.end();
  desk.request_raw(
      format, {{"name", source.substr(0, source.rfind('.')) + '-' + name + '.' + format},
               {"X", added ? table.X : Table{}.X},
               {"column_names", Value::List(table.column_names.begin(), table.column_names.end())},
               {"file", table.file},
               {"lines", table.lines},
               {"models", models}});
}

}  // namespace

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
    desk.request_raw(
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
    ui.progress(column.take(4), desk.recording->progress());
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
