#include "ui/plot/questions.hpp"

#include "app/view/folds.hpp"

namespace cp::inline ui {
namespace {

/// Null unless the model has a result that the analysis serves.
const PanelSpec* analysis(const Workspace& workspace, int model, const char* id) {
  const Track& track = workspace.track(model);
  const PanelSpec* spec = find_panel(workspace.catalogue, id);
  return spec != nullptr && track.problem.empty() && spec->serves(track.algorithm) ? spec : nullptr;
}

}  // namespace

Message ask_about_points(Workspace& workspace, int model) {
  Track& track = workspace.track(model);
  const Presentation& presentation = workspace.presentation;
  if (const PanelSpec* point = analysis(workspace, model, "point");
      point && !track.selected.empty())
    track.ask(*point, panel_options(presentation, *point));
  const PanelSpec* probe = analysis(workspace, model, "probe");
  if (probe == nullptr || !track.outcome.prepared.direct() ||
      presentation.panel_options[kProbeOption].is_none())
    return {};
  const Answer& answer = track.ask(*probe, panel_options(presentation, *probe));
  if (track.shot.step != track.steps) return {};
  return answer.panel.notes.empty() ? answer.problem : answer.panel.notes.front();
}

bool can_survey(const Workspace& workspace, int model) {
  const Prepared& prepared = workspace.track(model).outcome.prepared;
  const int columns = prepared.on_reduced ? prepared.components : workspace.table().columns();
  return analysis(workspace, model, "regions") != nullptr && prepared.direct() && columns <= 2 &&
         !workspace.track(model).layers.contains("regions");
}

Value ask_for_regions(Workspace& workspace, int model, const Camera& camera, const Box& box) {
  Track& track = workspace.track(model);
  // They belong to the finished model, and would give away the end of an earlier step.
  if (!workspace.presentation.show.has("regions") || !can_survey(workspace, model) ||
      track.shot.step != track.steps)
    return {};
  constexpr double kCell = 1.5;
  const Place low = camera.to_data({box.left, box.bottom});
  const Place high = camera.to_data({box.right, box.top});
  Record options = panel_options(workspace.presentation, *analysis(workspace, model, "probe"));
  options.erase("at");
  options.set("view",
              Point{low.x, low.y, high.x, high.y, box.width() / kCell, box.height() / kCell});
  return track.ask(*analysis(workspace, model, "regions"), options).panel.values["runs"];
}

}  // namespace cp::inline ui
