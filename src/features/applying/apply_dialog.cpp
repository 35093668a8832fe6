#include "features/applying/apply_dialog.hpp"

#include "app/view/folds.hpp"
#include "features/clusters/clusters.hpp"
#include "features/export/results.hpp"
#include "features/tables/table_account.hpp"
#include "features/tables/table_dialog.hpp"
#include "ui/controls/answer.hpp"

namespace cp::inline features {
namespace {

struct Applying {
  /// The encoding that the browser has been told to read files with.
  Value like;
  /// Whether a pipeline is being made for download.
  bool saving = false;
};

std::string stem_of(const Value& file_name) {
  return file_name.text().substr(0, file_name.text().rfind('.'));
}

/// What both analyses are told of the table.
Record table_options(const Workspace& workspace, const Value& names) {
  const Table& table = workspace.table();
  std::vector<int> kinds;
  Value::List units;
  for (const Column& each : table.schema) {
    kinds.push_back(static_cast<int>(each.kind));
    units.emplace_back(each.unit);
  }
  return {{"kinds", std::move(kinds)},
          {"units", std::move(units)},
          {"encoding", table.file.is_none() ? Value() : table.file.record()["features"]},
          {"names", names.is_none() ? Value::List() : names}};
}

bool pressed(Ui& ui, Stack& column, const char* id, bool enabled, bool primary = false) {
  return column.button({.id = id,
                        .label = ui.texts[id],
                        .look = primary ? Button::Look::primary : Button::Look::plain,
                        .enabled = enabled});
}

void download(UiState& state, const std::string& format, const Record& file, Record results,
              const Value& names) {
  const Track& track = state.workspace.track();
  results.erase("like");
  results.merge({{"id", track.algorithm}, {"cluster_names", names}});
  state.request_raw(format, {{"name", stem_of(file["name"]) + '-' + track.algorithm + '.' + format},
                             {"X", Table{}.X},
                             {"column_names", Value::List()},
                             {"file", file},
                             {"lines", file["lines"]},
                             {"models", Value::List{std::move(results)}}});
}

void forget_file(UiState& state) {
  for (const char* answer : {"table.state", "table.rows"}) state.answers.erase(answer);
  state.request("table", {{"close", true}});
}

/// Returns why it could not be saved, if so.
Message save_pipeline(UiState& state, const Record& options) {
  Workspace& workspace = state.workspace;
  const Answer& answer =
      workspace.track().ask(*find_panel(workspace.catalogue, "saved-pipeline"), options);
  if (!answer.current || !answer.problem.empty()) return answer.problem;
  const Value& file = workspace.table().file;
  const std::string stem = file.is_none() ? "clusters" : stem_of(file.record()["name"]);
  state.request("pipeline",
                {{"name", stem + "-pipeline.json"}, {"pipeline", answer.panel.values["pipeline"]}});
  state.of<Applying>().saving = false;
  return {};
}

}  // namespace

void draw_apply_dialog(Ui& ui, UiState& state, Stack& column) {
  Workspace& workspace = state.workspace;
  const PanelSpec& spec = *find_panel(workspace.catalogue, "apply");
  if (!results_are_in(ui, workspace, column)) return;
  if (!spec.serves(workspace.track().algorithm)) {
    return column.paragraph("apply.problem", {"apply.error.no_labels"}, kBody,
                            ui.theme.warning_text);
  }
  const bool named = want_names(ui, state);
  const Record shown = state.answers["table.state"];
  const Record rows = state.answers["table.rows"];
  Record options = panel_options(workspace.presentation, spec);
  const Value names = named ? names_of_clusters(ui.texts, workspace.track()) : Value();
  Record more = table_options(workspace, names);
  options.merge(more);
  more.set("X", rows["X"]);
  Record asked = options;
  asked.merge(more);
  const Answer& answer = workspace.track().ask(spec, asked);
  const Record& results = answer.panel.values;
  auto& [like, saving] = state.of<Applying>();
  if (results.has("like") && results["like"] != like) {
    // A file that was read for other points no longer fits.
    forget_file(state);
    like = results["like"];
    state.request("table", {{"like", like}});
  }

  draw_reading_status(ui, column, shown, {"apply.about"});
  const bool ready = named && answer.current && results.has("like");
  if (!rows.empty()) {
    const bool labelled = ready && results.has("labels") && !shown.has("progress");
    if (pressed(ui, column, "apply.xlsx", labelled, true))
      download(state, "xlsx", rows["kept"].record(), results, names);
    if (pressed(ui, column, "apply.csv", labelled))
      download(state, "csv", rows["kept"].record(), results, names);
  }
  if (pressed(ui, column, shown.empty() ? "table.choose" : "table.another", results.has("like"),
              rows.empty()))
    state.request("table", {{"pick", true}});
  if (pressed(ui, column, "apply.save", ready && !saving)) saving = ui.animating = true;
  Message problem = saving ? save_pipeline(state, options) : Message();
  for (const auto& [service, reply] : state.answers) {
    if (reply.has("error")) problem = {"export.failed", reply};
  }
  if (!problem.empty()) column.paragraph("apply.problem", problem, kSmall, ui.theme.warning_text);
  if (shown.empty())
    column.paragraph("apply.save.about", {"apply.save.about"}, kSmall, ui.theme.muted);

  if (shown.has("choices")) {
    column.take(4);
    draw_table_notes(ui, column, shown["notes"].list());
  }
  draw_answer(ui, state, column, spec, more);
  if (!shown.has("choices")) return;
  column.heading("apply.reading");
  draw_reading_choices(ui, state, column, shown);
}

void tend_apply(Ui& /*ui*/, UiState& state) {
  Applying& applying = state.of<Applying>();
  if (state.dialog.id == "apply" || applying.like.is_none()) return;
  applying = {};
  forget_file(state);
}

}  // namespace cp::inline features
