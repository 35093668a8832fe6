#include "ui/controls/toolbar.hpp"

#include "ui/widgets/button.hpp"
#include "ui/widgets/inputs.hpp"

namespace cp::inline ui {
namespace {

void draw_tools(Ui& ui, UiState& state, Box& row) {
  const auto offered = [&](const PlotTool* tool) {
    return tool->offered == nullptr || tool->offered(state.workspace);
  };
  if (!offered(state.tool)) state.take_tool(*plot_tools()[0]);
  std::vector<const PlotTool*> tools;
  std::vector<Button> buttons;
  Menu menu{"tool", ui.texts["tool.menu"]};
  float width = 0;
  for (const PlotTool* tool : plot_tools()) {
    if (!offered(tool)) continue;
    if (tool == state.tool) menu.chosen = count(tools);
    const std::string key = "tool." + std::string(tool->id);
    tools.push_back(tool);
    menu.options.push_back(ui.texts[key]);
    // The brush is taken up in the scores' panel, which keeps this row short.
    if (tool->shows_classes && state.tool != tool) continue;
    const bool fits = state.plot.suits(*tool);
    buttons.push_back({.id = key,
                       .label = ui.texts[key],
                       .on = tool == state.tool && fits,
                       .enabled = fits,
                       .tip = ui.texts[fits ? key + "_tip" : "pipeline.fixed_tip"]});
    width += buttons.back().width(ui) + kGap;
  }
  if (width > row.width()) {
    if (const auto picked = menu.draw(ui, row.cut_left(std::min(row.width() - kGap, 150.0F)))) {
      state.take_tool(*tools[*picked]);
      ui.hint = ui.texts["tool." + std::string(state.tool->id) + "_tip"];
    }
    return;
  }
  for (int i = 0; i < count(buttons); ++i) {
    if (buttons[i].at_left(ui, row)) state.take_tool(*tools[i]);
  }
}

}  // namespace

void draw_toolbar(Ui& ui, UiState& state, Box row) {
  Workspace& workspace = state.workspace;
  const auto icon = [&](const char* id, Icon picture, bool enabled) {
    return Button{.id = id,
                  .label = ui.texts[std::string("tool.") + id],
                  .icon = picture,
                  .icon_only = true,
                  .enabled = enabled};
  };
  const Button undo = icon("undo", Icon::undo, workspace.history().can_undo());
  const Button clear{.id = "clear",
                     .label = ui.texts["tool.clear"],
                     .enabled = workspace.table().rows() > 0,
                     .tip = ui.texts["tool.clear_tip"]};
  Box right = row.cut_right(3 * (undo.width(ui) + kGap) + clear.width(ui));
  draw_tools(ui, state, row);

  if (undo.at_left(ui, right)) workspace.undo();
  if (icon("redo", Icon::redo, workspace.history().can_redo()).at_left(ui, right)) workspace.redo();
  if (icon("fit", Icon::fit, true).at_left(ui, right)) state.plot.fit();
  if (clear.at_left(ui, right)) {
    Scene scene = workspace.scene();
    scene.set_points(Data{}.table);
    workspace.edit(std::move(scene));
    state.plot.hold();
    if (state.tool != &kSprayTool) state.take_tool(kAddTool);
  }
}

}  // namespace cp::inline ui
