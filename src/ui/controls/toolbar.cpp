#include "ui/controls/toolbar.hpp"

#include <array>

#include "features/inspecting/inspector.hpp"
#include "ui/widgets/button.hpp"
#include "ui/widgets/inputs.hpp"

namespace cp::inline ui {
namespace {

// In the order of `Tool`.
constexpr std::array kTools{"add", "spray", "move", "erase", "starts", "select", "probe", "brush"};

void draw_tools(Ui& ui, UiState& state, Box& row, float room) {
  const bool starts = plot_parameter(state.workspace.algorithm()) != nullptr &&
                      state.workspace.table().columns() <= 2;
  if (!starts && state.tool == Tool::starts) state.tool = Tool::add;
  std::vector<Tool> tools;
  std::vector<Button> buttons;
  Menu menu{"tool", ui.texts["tool.menu"]};
  float width = 0;
  for (int i = 0; i < count(kTools); ++i) {
    const auto tool = static_cast<Tool>(i);
    if (tool == Tool::starts && !starts) continue;
    if (tool == state.tool) menu.chosen = count(tools);
    const std::string key = std::string("tool.") + kTools[i];
    tools.push_back(tool);
    menu.options.push_back(ui.texts[key]);
    // The brush is taken up in the scores' panel, which keeps this row short.
    if (tool == Tool::brush && state.tool != tool) continue;
    const bool fits = state.plot.suits(tool);
    buttons.push_back({.id = key,
                       .label = ui.texts[key],
                       .on = tool == state.tool && fits,
                       .enabled = fits,
                       .tip = ui.texts[fits ? key + "_tip" : "pipeline.fixed_tip"]});
    width += buttons.back().width(ui) + kGap;
  }
  if (width > room) {
    if (const auto picked = menu.draw(ui, row.cut_left(std::min(room - kGap, 150.0F)))) {
      state.tool = tools[*picked];
      ui.hint = ui.texts[std::string("tool.") + kTools[static_cast<int>(state.tool)] + "_tip"];
    }
    return;
  }
  for (int i = 0; i < count(buttons); ++i) {
    if (buttons[i].at_left(ui, row)) state.tool = tools[i];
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
  draw_tools(ui, state, row, row.width());
  follow_tool(state);

  if (undo.at_left(ui, right)) workspace.undo();
  if (icon("redo", Icon::redo, workspace.history().can_redo()).at_left(ui, right)) workspace.redo();
  if (icon("fit", Icon::fit, true).at_left(ui, right)) state.plot.fit();
  if (clear.at_left(ui, right)) {
    Scene scene = workspace.scene();
    scene.set_points(make_table(Table{}.X, {}, *scene.table));
    workspace.edit(std::move(scene));
    workspace.track().selected.clear();
    state.plot.hold();
    if (state.tool != Tool::spray) state.tool = Tool::add;
  }
}

}  // namespace cp::inline ui
