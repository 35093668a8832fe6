#include "features/inspecting/inspector.hpp"

#include "app/scene/point_edits.hpp"
#include "features/setup/setup.hpp"
#include "texts/numbers.hpp"
#include "ui/controls/narration.hpp"
#include "ui/widgets/inputs.hpp"

namespace cp::inline features {
namespace {

bool toggled(Ui& ui, Stack& column, const std::string& id, bool on) {
  return column.button({.id = id, .label = ui.texts[id], .on = on});
}

void offer_tool(Ui& ui, UiState& state, Stack& column, const std::string& id, Tool tool) {
  if (toggled(ui, column, id, state.tool == tool))
    state.tool = state.tool == tool ? Tool::add : tool;
}

/// The row after the last is an empty field, for a new point.
void draw_point_fields(Ui& ui, UiState& state, Stack& column, const std::string& prefix, int row) {
  Workspace& workspace = state.workspace;
  Scene scene = workspace.scene();
  const TablePtr table = scene.table;
  const bool fresh = row == table->rows();
  const std::vector<std::string>& names = point_names(*table);
  const std::string id = prefix + (fresh ? "new" : std::to_string(row));
  const auto label = [&](const char* key) {
    return ui.texts.plain({key, {{"point", row}}}, names);
  };
  Box line = column.take(ui.row - 2).inset(0, 2);
  const Box name = line.cut_left(64);
  line.cut_left(kGap);
  if (fresh) {
    ui.paint.text({name.right - 7, name.centre().y}, ui.texts["typed.add"], ui.theme.muted, kSmall,
                  kRight);
  } else if (auto typed = text_field(ui, id + ".name.value", label("typed.name"), name,
                                     label("inspect.name"))) {
    scene.set_points(with_name(*table, row, std::move(*typed)));
  }
  std::string coordinates;
  for (int j = 0; j < table->columns() && !fresh; ++j)
    coordinates += (j > 0 ? ", " : "") + exact_number((*table->X)(row, j));
  if (const auto typed = text_field(ui, id + ".value", label(fresh ? "typed.new" : "typed.place"),
                                    line, coordinates)) {
    workspace.attempt("typed", [&] {
      scene.set_points(with_typed(*table, row, *typed));
      state.plot.fit();
    });
  }
  workspace.edit(std::move(scene));
}

}  // namespace

void follow_tool(UiState& state) {
  const std::vector<int>& selected = state.workspace.track().selected;
  const Tool before = std::exchange(state.followed_tool, state.tool);
  const bool picked = std::exchange(state.followed_selection, selected) != selected;
  if (before == Tool::probe && state.tool != before)
    state.workspace.presentation.panel_options.erase(kProbeOption);
  if (state.tool == Tool::select && picked && !selected.empty()) state.revealed = "point";
  if (state.tool == Tool::probe && before != state.tool) state.revealed = "probe";
  if (!state.revealed.empty() && state.workspace.presentation.panels.has(state.revealed) &&
      (picked || before != state.tool))
    state.tab = "steps";
}

void draw_class_controls(Ui& ui, UiState& state, Stack& column) {
  Presentation& presentation = state.workspace.presentation;
  if (!state.workspace.table().classes.empty() &&
      toggled(ui, column, "scores.colour", presentation.by_class))
    presentation.by_class = !presentation.by_class;
  if (!presentation.readonly) offer_tool(ui, state, column, "scores.paint", Tool::brush);
}

void draw_fold_controls(Ui& ui, UiState& state, Stack& column, const std::string& fold) {
  Workspace& workspace = state.workspace;
  const bool editable = !workspace.presentation.readonly;
  std::vector<int>& selected = workspace.track().selected;
  if (fold == "probe") {
    column.take(6);
    offer_tool(ui, state, column, "probe.tool", Tool::probe);
  } else if (fold == "point") {
    column.take(6);
    for (const int row : selected) {
      if (editable && row < workspace.table().rows())
        draw_point_fields(ui, state, column, "selected.", row);
    }
    column.take(4);
    offer_tool(ui, state, column, "point.tool", Tool::select);
    const Button clear{.id = "point.clear", .label = ui.texts["point.clear"]};
    if (!selected.empty() && column.button(clear)) selected.clear();
  } else if (fold == "table" && editable && workspace.table().rows() > kMostByHand) {
    constexpr int kFew = 8;
    const Button sample{.id = "table.sample",
                        .label = ui.texts.plain({"table.sample", {{"rows", kFew}}})};
    if (column.button(sample)) take_sample(workspace, kFew);
  }
}

void draw_typed_points(Ui& ui, UiState& state, Stack& column) {
  const int rows = state.workspace.table().rows();
  const bool awaited = rows == 0 && state.workspace.scene().generated();
  if (rows > kMostByHand || awaited || state.workspace.presentation.readonly) return;
  const std::string id = "typed.fold";
  if (!draw_fold(ui, state, column, id, id, id)) return;
  for (int row = 0; row < std::min(rows + 1, kMostByHand); ++row)
    draw_point_fields(ui, state, column, "typed.", row);
}

}  // namespace cp::inline features
