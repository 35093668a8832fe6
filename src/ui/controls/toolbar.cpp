#include "ui/controls/toolbar.hpp"

#include "protocol/projection.hpp"
#include "ui/plot/captions.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {
namespace {

bool offered(const UiState& state, const PlotTool& tool) {
  return tool.offered == nullptr || tool.offered(state.workspace);
}

Button button_of(const Ui& ui, const UiState& state, const PlotTool& tool) {
  const std::string key = "tool." + std::string(tool.id);
  const bool fits = state.plot.suits(tool);
  return {.id = key,
          .label = ui.texts[key],
          .on = &tool == state.tool && fits,
          .enabled = fits,
          .tip = ui.texts[fits ? key + "_tip" : "pipeline.fixed_tip"]};
}

/// A projection cannot be edited, so it has Pan in place of the tools that would.
void draw_viewing_tools(Ui& ui, UiState& state, Box& row) {
  const PlotTool* held = state.plot.suits(*state.tool) ? state.tool : &kPanTool;
  std::vector<const PlotTool*> tools{&kPanTool, &kSelectTool};
  if (std::ranges::count(tools, held) == 0) tools[1] = held;
  for (const PlotTool* tool : tools) {
    Button button = button_of(ui, state, *tool);
    button.on = tool == held;
    if (button.at_left(ui, row)) state.take_tool(*tool);
  }
}

void draw_common_tools(Ui& ui, UiState& state, Box& row, float pitch) {
  // The tool in hand always has a button, and the last common ones give way to it and to Undo.
  float room = row.width() - 2 * pitch - button_of(ui, state, *state.tool).width(ui);
  for (const PlotTool* tool : plot_tools()) {
    const Button button = button_of(ui, state, *tool);
    if (tool != state.tool && tool->common) room -= button.width(ui) + kGap;
    if (tool != state.tool && (!tool->common || room < 0)) continue;
    if (button.at_left(ui, row)) state.take_tool(*tool);
  }
}

void clear_points(UiState& state) {
  Scene scene = state.workspace.scene();
  scene.set_points(Data{}.table);
  state.workspace.edit(std::move(scene));
  state.plot.hold();
  if (state.tool != &kSprayTool) state.take_tool(kAddTool);
}

/// A button with its tip beside it. Pressing it closes the dialog.
bool draw_explained(UiState& state, Stack& column, Button button) {
  const std::vector<Span> about{{std::exchange(button.tip, "")}};
  const bool pressed = column.explained(button, about);
  if (pressed) state.dialog.id.clear();
  return pressed;
}

}  // namespace

void draw_toolbar(Ui& ui, UiState& state, Box row) {
  Workspace& workspace = state.workspace;
  const History& history = workspace.history();
  if (!offered(state, *state.tool)) state.take_tool(*plot_tools()[0]);
  const auto icon = [&](const std::string& id, Icon picture, bool enabled = true) {
    return Button{.id = id,
                  .label = ui.texts["tool." + id],
                  .icon = picture,
                  .icon_only = true,
                  .enabled = enabled};
  };
  const Button others = icon("others", Icon::open);
  const float pitch = others.width(ui) + kGap;

  const bool projected = workspace.track().outcome.prepared.has(kProjectionView);
  projected ? draw_viewing_tools(ui, state, row) : draw_common_tools(ui, state, row, pitch);
  if (others.at_left(ui, row)) state.open_dialog("tools");

  Box words = row;
  words.right -= 3 * pitch;
  state.plot.captioned =
      projected && count(workspace.scene().models) == 1 &&
      ui.paint.width(projection_caption(ui.texts, workspace, 0), kSmall) <= words.width();
  const bool edited = history.can_undo() || history.can_redo();
  if (state.plot.fitted()) words.right += (edited ? 1 : 3) * pitch - kGap;
  if (state.plot.captioned) draw_projection_caption(ui, workspace, 0, words);

  row.left = std::max(row.left, row.right + kGap - 3 * pitch);
  const Box fit = row.width() > 2 * pitch ? row.cut_left(pitch) : Box{};
  if (fit.width() > 0 && !state.plot.fitted() &&
      icon("fit", Icon::fit).draw(ui, fit.inset(kGap / 2, 0)))
    state.plot.fit();
  if (!edited) return;
  const bool both = row.width() > 2 * pitch - kGap - 1;
  if (!both) row.left = row.right + kGap - pitch;
  if (icon("undo", Icon::undo, history.can_undo()).at_left(ui, row)) workspace.undo();
  if (both && icon("redo", Icon::redo, history.can_redo()).at_left(ui, row)) workspace.redo();
}

void draw_tools_dialog(Ui& ui, UiState& state, Stack& column) {
  Workspace& workspace = state.workspace;
  for (const PlotTool* tool : plot_tools()) {
    Button button = button_of(ui, state, *tool);
    button.id = "pick." + button.id;
    if (offered(state, *tool) && draw_explained(state, column, button)) state.take_tool(*tool);
  }
  column.take(8);
  const auto action = [&](const std::string& id, bool enabled) {
    const std::string key = "tool." + id;
    return draw_explained(state, column,
                          {.id = "pick." + id,
                           .label = ui.texts[key],
                           .enabled = enabled,
                           .tip = ui.texts[key + "_tip"]});
  };
  if (action("fit", true)) state.plot.fit();
  if (action("redo", workspace.history().can_redo())) workspace.redo();
  if (action("clear", workspace.table().rows() > 0)) clear_points(state);
}

}  // namespace cp::inline ui
