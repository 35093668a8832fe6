#include "features/inspecting/inspector.hpp"

#include "features/setup/setup.hpp"
#include "texts/numbers.hpp"
#include "ui/controls/answer.hpp"
#include "ui/controls/narration.hpp"
#include "ui/widgets/inputs.hpp"

namespace cp::inline features {
namespace {

/// The selection as `reveal_selection` last saw it.
struct Seen {
  std::vector<int> selected;
};

void offer_tool(UiState& state, Stack& column, const std::string& id, const PlotTool& tool) {
  if (column.button({.id = id, .on = state.tool == &tool}))
    state.take_tool(state.tool == &tool ? kAddTool : tool);
}

/// The row after the last is an empty field, for a new point.
void draw_point_fields(Ui& ui, UiState& state, Stack& column, const std::string& prefix, int row) {
  Workspace& workspace = state.workspace;
  Scene scene = workspace.scene();
  const TablePtr table = scene.data.table;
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

void reveal_selection(Ui& /*ui*/, UiState& state) {
  const std::vector<int>& selected = state.workspace.scene().data.selected;
  const bool picked = std::exchange(state.of<Seen>().selected, selected) != selected;
  if (picked && !selected.empty() && state.tool == &kSelectTool) state.revealed = kSelectTool.fold;
}

void draw_scores_fold(Ui& ui, UiState& state, Stack& column, const PanelSpec& spec) {
  Presentation& presentation = state.workspace.presentation;
  if (!state.workspace.table().classes.empty() &&
      column.button({.id = "scores.colour", .on = presentation.by_class}))
    presentation.by_class = !presentation.by_class;
  if (!presentation.readonly) offer_tool(state, column, "scores.paint", kBrushTool);
  draw_answer(ui, state, column, spec);
}

void draw_probe_fold(Ui& ui, UiState& state, Stack& column, const PanelSpec& spec) {
  draw_answer(ui, state, column, spec);
  column.take(6);
  offer_tool(state, column, "probe.tool", kProbeTool);
}

void draw_point_fold(Ui& ui, UiState& state, Stack& column, const PanelSpec& spec) {
  Workspace& workspace = state.workspace;
  const std::vector<int> selected = workspace.scene().data.selected;
  draw_answer(ui, state, column, spec);
  column.take(6);
  for (const int row : selected) {
    if (!workspace.presentation.readonly && row < workspace.table().rows())
      draw_point_fields(ui, state, column, "selected.", row);
  }
  column.take(4);
  offer_tool(state, column, "point.tool", kSelectTool);

  if (!selected.empty() && column.button({"point.clear"})) workspace.toggle_selected(-1);
}

void draw_table_fold(Ui& ui, UiState& state, Stack& column, const PanelSpec& spec) {
  constexpr int kFew = 8;
  Workspace& workspace = state.workspace;
  draw_answer(ui, state, column, spec);
  const Button sample{.id = "table.sample",
                      .label = ui.texts.plain({"table.sample", {{"rows", kFew}}})};
  if (!workspace.presentation.readonly && workspace.table().rows() > kMostByHand &&
      column.button(sample))
    take_sample(workspace, kFew);
}

void draw_typed_points(Ui& ui, UiState& state, Stack& column) {
  const int rows = state.workspace.table().rows();
  const bool awaited = rows == 0 && !state.workspace.scene().given();
  if (rows > kMostByHand || awaited || state.workspace.presentation.readonly) return;
  const std::string id = "typed.fold";
  if (!draw_fold(ui, state, column, id, id, id)) return;
  for (int row = 0; row < std::min(rows + 1, kMostByHand); ++row)
    draw_point_fields(ui, state, column, "typed.", row);
}

}  // namespace cp::inline features
