#include "features/explore/figure.hpp"

#include "features/explore/explanation.hpp"
#include "ui/on_demand.hpp"

namespace cp::inline features {
namespace {

/// The `figure` that was last found to be no fold.
struct Missing {
  std::string id;
};

/// The height that the figure's chart leaves to the words under it, as found by drawing them.
struct Fitting {
  std::string id;
  float width = 0;
  float words = 0;
};

const Panel& panel_of(Workspace& workspace, const PanelSpec& spec) {
  return workspace.track().ask(spec, panel_options(workspace.presentation, spec)).panel;
}

}  // namespace

std::optional<Fold> figure_of(const Workspace& workspace) {
  const std::string& id = workspace.presentation.figure;
  if (id.empty() || !workspace.track().problem.empty()) return std::nullopt;
  const std::vector<Fold> folds = folds_of(workspace);
  const auto found = std::ranges::find(folds, id, &Fold::id);
  return found == folds.end() ? std::nullopt : std::optional(*found);
}

std::span<const Chart> figure_charts(Workspace& workspace, const Fold& fold) {
  if (fold.spec == nullptr) return {fold.chart, 1};
  return panel_of(workspace, *fold.spec).charts;
}

void draw_figure(Ui& ui, UiState& state, Box& stage) {
  Workspace& workspace = state.workspace;
  Presentation& presentation = workspace.presentation;
  const std::string id = presentation.figure;
  const bool unknown = !id.empty() && !ui.texts.has("panel." + id);
  if (std::exchange(state.of<Missing>().id, unknown ? id : "") != id && unknown)
    workspace.complain("figure", {Error::kInvalidParameter, {"figure.unknown", {{"name", id}}}});
  const std::optional<Fold> fold = figure_of(workspace);
  if (!fold) return;
  if (fold->spec != nullptr) {
    const Panel& panel = panel_of(workspace, *fold->spec);
    if (!panel.marks.balls.empty() && panel.charts.empty() && panel.sheets.empty() &&
        panel.figures.empty())
      return;
  }
  const bool alone = presentation.controls.lists("no-plot");
  const bool beside = stage.width() > 1.1F * stage.height();
  Box box = beside ? stage.cut_left(std::round(stage.width() * (alone ? 1 : 0.64F)))
                   : stage.cut_top(std::round(stage.height() * (alone ? 1 : 0.6F)));
  if (presentation.controls.all()) {
    Box row = box.cut_top(ui.row).inset(14, 0);
    const Button close = close_button(ui, "figure.close", "figure.close");
    if (close.at_right(ui, row)) presentation.figure.clear();
    ui.paint.text({row.left, row.centre().y}, ui.texts["panel." + id], ui.theme.text, kStrong,
                  kLeft);
  }
  Stack column(ui, "figure", box, {12, 6});
  Fitting& fitting = state.of<Fitting>();
  if (fitting.id != id || fitting.width != box.width()) fitting = {id, box.width()};
  const float room = box.height() - 16;
  const float top = column.take(0).top;
  state.chart_room = std::max(room - fitting.words, 1.0F);
  on_demand<draw_fold_body>(ui, state, column, *fold);
  state.chart_room = 0;
  const float words = std::min(fitting.words + column.take(0).top - top - room, 0.4F * room);
  if (words > fitting.words) fitting.words = std::ceil(words), ui.animating = true;
}

}  // namespace cp::inline features
