#include "features/export/export_dialog.hpp"

#include <algorithm>

#include "app/view/folds.hpp"
#include "features/clusters/clusters.hpp"
#include "features/export/results.hpp"
#include "features/export/slide.hpp"

namespace cp::inline features {
namespace {

constexpr int kMostSvgPoints = 200'000;

struct Exporting {
  std::optional<Recording> recording;
  /// The slide that is being drawn for a PNG.
  std::optional<Slide> snapshot;
};

/// What lasts as long as the dialog is open.
struct ExportChoices {
  bool only_selected = false;
  /// A PNG's pixels, which the browser gets in the next frame.
  Record picture;
};

std::string file_name(const Workspace& workspace) {
  return count(workspace.scene().models) == 1 ? workspace.algorithm().id : "comparison";
}

/// The points that a table is to hold, or none for all of them.
Value only_rows(UiState& state) {
  const std::span<const int> rows = state.workspace.scene().selection();
  if (rows.empty() || !state.of_dialog<ExportChoices>().only_selected) return {};
  return std::vector(rows.begin(), rows.end());
}

void draw_only_selected(Ui& ui, UiState& state, Stack& column) {
  const int rows = count(state.workspace.scene().selection());
  if (rows == 0) return;
  bool& only = state.of_dialog<ExportChoices>().only_selected;
  only ^= column.button({.id = "export.selected",
                         .label = ui.texts.plain({"rows.only", {{"rows", rows}}}),
                         .on = only});
  column.take(6);
}

void tend_snapshot(Ui& ui, UiState& state) {
  std::optional<Slide>& snapshot = state.of<Exporting>().snapshot;
  // Drawing the picture and copying it out are each enough for a frame.
  Record& picture = state.of_dialog<ExportChoices>().picture;
  if (!picture.empty()) state.request("png", std::exchange(picture, {}));
  if (snapshot) picture = snapshot->photograph(ui, 2);
  if (picture.empty()) return;
  snapshot.reset();
  picture.set("name", file_name(state.workspace) + ".png");

  ui.animating = true;
}

/// A button with a sentence beside it.
bool draw_choice(Ui& ui, Stack& column, const std::string& id, const Message& about, bool enabled) {
  const bool pressed = column.explained({.id = id, .label = ui.texts[id], .enabled = enabled},
                                        ui.texts.spans(about));
  column.take(4);
  return pressed;
}

/// The rows of a table that came from a file. Its scores are worked out while the dialog is open.
void draw_rows_choice(Ui& ui, UiState& state, Stack& column, const std::string& name, bool ready) {
  Workspace& workspace = state.workspace;
  const Table& table = workspace.table();
  Value::List models;
  std::string kind = "waiting";
  bool scored = ready;
  for (int model = 0; ready && model < count(workspace.scene().models); ++model) {
    Track& track = workspace.track(model);
    const Answer& answer = track.ask(*find_panel(workspace.catalogue, "row_scores"));
    Record scores = answer.panel.values;
    scored = scored && track.answered();
    kind = scores.has("kind") ? scores["kind"].text() : "plain";
    scores.merge({{"id", track.algorithm},
                  {"labels", track.labels},
                  {"cluster_names", names_of_clusters(ui.texts, track)}});
    models.emplace_back(std::move(scores));
  }
  const bool excel = draw_choice(ui, column, "export.xlsx",
                                 {"table.export." + (scored ? kind : "waiting")}, scored);
  if (!draw_choice(ui, column, "export.csv", {"table.export.csv"}, scored) && !excel) return;
  const char* format = excel ? "xlsx" : "csv";

  // The file's cells stand for all the points but those that were added.
  const bool added = std::ranges::find(table.lines, -1) != table.lines.end();
  state.request_raw(format, {{"name", table.file->stem() + '-' + name + '.' + format},
                             {"X", added ? table.X : Table{}.X},
                             {"column_names", list_value(table.column_names())},
                             {"file", table.file->whole},
                             {"lines", table.lines},
                             {"only", only_rows(state)},
                             {"models", models}});
}

}  // namespace

void export_selection(UiState& state) {
  state.open_dialog("export");
  state.of_dialog<ExportChoices>().only_selected = true;
}

void draw_export_dialog(Ui& ui, UiState& state, Stack& column) {
  Workspace& workspace = state.workspace;
  const Table& table = workspace.table();
  auto& [recording, snapshot] = state.of<Exporting>();
  const bool unnamed = !is_own_table(workspace) && workspace.track().names.empty();
  const bool named = unnamed || want_names(ui, state);
  const bool ready = results_are_in(ui, workspace, column) && named && !recording;
  const bool alone = count(workspace.scene().models) == 1;
  const std::string name = file_name(workspace);
  const bool small = table.rows() <= kMostSvgPoints;

  draw_only_selected(ui, state, column);
  if (workspace.scene().given() && !table.lines.empty()) {
    draw_rows_choice(ui, state, column, name, ready);
  } else if (draw_choice(ui, column, "export.csv", {"export.csv.about"}, ready)) {
    std::vector<StageRun> models = stages_of(workspace);
    for (int model = 0; model < count(models); ++model)
      models[model].cluster_names = names_of_clusters(ui.texts, workspace.track(model));
    state.request("csv", {{"name", name + ".csv"},
                          {"X", table.X},
                          {"names", names_of(table, kMaxPoints)},
                          {"column_names", list_value(table.column_names())},
                          {"only", only_rows(state)},
                          {"classes", table.classes},
                          {"class_names", list_value(table.class_names)},
                          {"models", list_value(models)}});
  }
  const bool described =
      find_panel(workspace.catalogue, "report")->serves(workspace.algorithm().id);
  if (alone && described && draw_choice(ui, column, "export.html", {"export.html.about"}, ready)) {
    state.open_dialog("report");
    ui.animating = true;
  }
  if (draw_choice(ui, column, "export.png", {"export.png.about"}, ready)) {
    snapshot.emplace(state);
    ui.animating = true;
  }
  if (draw_choice(ui, column, "export.svg",
                  {small ? "export.svg.about" : "export.svg.limit", {{"limit", kMostSvgPoints}}},
                  ready && small)) {
    state.request_raw(
        "download",
        {{"name", name + ".svg"}, {"type", "image/svg+xml"}, {"content", Slide(state).svg(ui)}});
  }
  if (draw_choice(ui, column, "export.gif", {alone ? "export.gif.about" : "export.gif.one"},
                  ready && alone)) {
    recording.emplace(state);
    ui.animating = true;
  }

  Message status = export_failure(state);
  if (recording) {
    ui.progress(column.take(4), recording->progress());
    column.take(6);
    status = {"export.recording"};
  }
  if (!status.empty()) column.note("export.status", status);
}

void tend_picture_request(Ui& ui, UiState& state) {
  const auto wanted = state.take_answer("picture.wanted");
  if (!wanted) return;
  const auto side = [&](const char* name) {
    return static_cast<float>(std::clamp((*wanted)[name].number(), 200.0, 8000.0));
  };
  const Message refusal = state.workspace.track().wanted().stands_in ? Message{"export.svg.photo"}
                          : state.workspace.table().rows() > kMostSvgPoints
                              ? Message{"export.svg.limit", {{"limit", kMostSvgPoints}}}
                              : state.workspace.track().problem;
  const float scale = static_cast<float>(state.workspace.presentation.text_scale);
  state.request(
      "picture",
      refusal.empty()
          ? Slide(state, {side("width") / scale, side("height") / scale}).described_svg(ui)
          : Record{{"problem", ui.texts.plain(refusal)}});
}

void tend_recording(Ui& ui, UiState& state) {
  tend_snapshot(ui, state);
  std::optional<Recording>& recording = state.of<Exporting>().recording;
  if (!recording || (state.dialog.id == "export" && recording->advance(ui, state))) return;
  Track& track = state.workspace.track();
  if (track.result_serial == recording->result_serial && !track.fitting())
    track.seek(recording->step_before);
  recording.reset();
}

}  // namespace cp::inline features
