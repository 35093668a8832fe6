#include "app/view/folds.hpp"
#include "features/clusters/clusters.hpp"
#include "features/clusters/described.hpp"
#include "features/export/results.hpp"
#include "features/tables/table_account.hpp"
#include "protocol/report.hpp"
#include "ui/plot/captions.hpp"

namespace cp::inline features {
namespace {

struct Reporting {
  bool with_rows = false;
  bool saving = false;
  /// The question, once it has been put.
  Record options;
};

std::string report_title(const Texts& texts, const Workspace& workspace) {
  const Table& table = workspace.table();
  if (workspace.dataset() != nullptr) return texts[workspace.dataset()->id + ".title"];
  return table.lines.empty() ? texts["report.points"] : table.file->name;
}

Value request_of(const Ui& ui, UiState& state, const Described& described, const Panel& verdict) {
  Workspace& workspace = state.workspace;
  const Table& table = workspace.table();
  const auto axes = axis_names(ui.texts, workspace, 0);
  ReportRequest request{.title = report_title(ui.texts, workspace),
                        .parameters = stages_of(workspace)[0].parameters,
                        .verdict = verdict.notes,
                        .axes = {axes[0], axes[1]},
                        .names = described.given_names,
                        .with_rows = state.of_dialog<Reporting>().with_rows};
  if (verdict.sample > 0)
    request.verdict.push_back(
        {"answer.sample", {{"sample", verdict.sample}, {"rows", table.rows()}}});
  if (!table.lines.empty()) request.account = whole_account(table);
  const Theme light = theme_for(false, {});
  const int last = std::ranges::max(workspace.track().labels.integers());
  for (int label = 0; label <= last; ++label)
    request.colours.push_back(light.cluster(workspace.track().colours.of(label)));
  return packed(std::move(request));
}

/// Call it in every frame until the file is on its way.
void save(Ui& ui, UiState& state, const Described& described, const Panel& verdict) {
  Workspace& workspace = state.workspace;
  auto& [with_rows, saving, options] = state.of_dialog<Reporting>();
  if (options.empty())
    options = {{"words", ui.texts.lines("")},
               {"request", request_of(ui, state, described, verdict)}};
  const Answer& answer = workspace.track().ask(*find_panel(workspace.catalogue, "report"), options);
  if (!answer.current) return;
  saving = false;
  options = {};
  ui.animating = true;
  if (!answer.problem.empty())
    return workspace.complain("report", {Error::kTooLarge, answer.problem});
  const std::string stem = workspace.table().lines.empty() ? report_title(ui.texts, workspace)
                                                           : workspace.table().file->stem();
  state.request_raw("download", {{"name", stem + "-report.html"},
                                 {"type", "text/html"},
                                 {"content", answer.panel.values["html"]}});
}

}  // namespace

void draw_report_dialog(Ui& ui, UiState& state, Stack& column) {
  Workspace& workspace = state.workspace;
  Track& track = workspace.track();
  const bool fitted = results_are_in(ui, workspace, column);
  const Described* described = describe_clusters(ui, state);
  const PanelSpec* spec = find_panel(workspace.catalogue, "verdict");
  const Answer none{.current = true};
  const Answer& verdict = spec != nullptr && spec->serves(track.algorithm)
                              ? track.ask(*spec, panel_options(workspace.presentation, *spec))
                              : none;
  auto& [with_rows, saving, options] = state.of_dialog<Reporting>();
  column.paragraph("report.about", {"report.about"}, kBody, ui.theme.text);
  column.take(12);
  if (column.button({.id = "report.rows",
                     .label = ui.texts["report.with_rows"],
                     .on = with_rows,
                     .enabled = !saving})) {
    with_rows = !with_rows;
    ui.animating = true;
  }
  column.note("report.privacy", {with_rows ? "report.privacy.rows" : "report.privacy"});
  column.take(14);
  if (column.button(
          {.id = "report.save",
           .look = Button::Look::primary,
           .enabled = !saving && track.problem.empty() && (described != nullptr || !fitted)}))
    saving = ui.animating = true;
  if (!saving) return;
  if (fitted && described != nullptr && described->current && verdict.current)
    save(ui, state, *described, verdict.panel);
  column.note("report.status", {"report.writing"});
}

}  // namespace cp::inline features
