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

/// The other file, once it has been read: `Imported` of web/tables/import.ts.
struct ReadRows {
  Value X;
  std::optional<KeptFile> kept;
  CP_RECORD(X, kept)
};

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
          {"encoding", table.file ? table.file->features : Value()},
          {"names", names.is_none() ? Value::List() : names}};
}

bool pressed(Stack& column, const char* id, bool enabled, bool primary = false) {
  return column.button({.id = id,
                        .look = primary ? Button::Look::primary : Button::Look::plain,
                        .enabled = enabled});
}

void download(UiState& state, const std::string& format, const KeptFile& file, Record results,
              const Value& names) {
  const Track& track = state.workspace.track();
  results.erase("like");
  results.merge({{"id", track.algorithm}, {"cluster_names", names}});
  state.request_raw(format, {{"name", file.stem() + '-' + track.algorithm + '.' + format},
                             {"X", Table{}.X},
                             {"column_names", Value::List()},
                             {"file", file.whole},
                             {"lines", file.lines},
                             {"models", Value::List{std::move(results)}}});
}

/// Returns why it could not be saved, if so.
Message save_pipeline(UiState& state, const Record& options) {
  Workspace& workspace = state.workspace;
  const Answer& answer =
      workspace.track().ask(*find_panel(workspace.catalogue, "saved-pipeline"), options);
  if (!answer.current || !answer.problem.empty()) return answer.problem;
  const std::string stem = workspace.table().file ? workspace.table().file->stem() : "clusters";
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
  const TablePreview& shown = state.of_dialog<TablePreview>();
  ReadRows& rows = state.of_dialog<ReadRows>();
  if (const auto sent = state.take_answer("table.rows")) rows = from_record<ReadRows>(*sent);
  Record options = panel_options(workspace.presentation, spec);
  const Value names = named ? names_of_clusters(ui.texts, workspace.track()) : Value();
  Record more = table_options(workspace, names);
  options.merge(more);
  more.set("X", rows.X);
  Record asked = options;
  asked.merge(more);
  const Answer& answer = workspace.track().ask(spec, asked);
  const Record& results = answer.panel.values;
  auto& [like, saving] = state.of<Applying>();
  const Value& encoding = results["like"];
  if (!encoding.is_none() && encoding != like) {
    // A file that was read for other points no longer fits.
    forget_file(state);
    rows = {};
    like = encoding;
    state.request("table", {{"like", like}});
  }

  draw_reading_status(ui, column, shown, {"apply.about"});
  const bool ready = named && answer.current && !encoding.is_none();
  if (rows.kept) {
    const bool labelled = ready && results.has("labels") && !shown.progress;
    if (pressed(column, "apply.xlsx", labelled, true))
      download(state, "xlsx", *rows.kept, results, names);
    if (pressed(column, "apply.csv", labelled)) download(state, "csv", *rows.kept, results, names);
  }
  if (pressed(column, shown.status.empty() ? "table.choose" : "table.another", !encoding.is_none(),
              !rows.kept))
    state.request("table", {{"pick", true}});
  if (pressed(column, "apply.save", ready && !saving)) saving = ui.animating = true;
  const Message unsaved = saving ? save_pipeline(state, options) : Message();
  const Message problem = unsaved.empty() ? export_failure(state) : unsaved;
  if (!problem.empty()) column.paragraph("apply.problem", problem, kSmall, ui.theme.warning_text);
  if (shown.status.empty()) column.note("apply.save.about", {"apply.save.about"});

  if (shown.menus) {
    column.take(4);
    draw_table_notes(column, shown.notes);
  }
  draw_answer(ui, state, column, spec, more);
  if (!shown.menus) return;
  column.heading("apply.reading");
  draw_reading_choices(ui, state, column, shown);
}

void tend_apply(Ui& /*ui*/, UiState& state) {
  Applying& applying = state.of<Applying>();
  if (state.dialog.id == "apply" || applying.like.is_none()) return;
  applying = {};
  state.of_dialog<ReadRows>() = {};
  forget_file(state);
}

}  // namespace cp::inline features
