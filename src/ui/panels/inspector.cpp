#include "ui/panels/inspector.hpp"

#include "app/inspection.hpp"
#include "texts/numbers.hpp"
#include "ui/panels/narration.hpp"
#include "ui/panels/setup.hpp"
#include "ui/widgets/inputs.hpp"

namespace cp {
namespace {

bool toggled(Ui& ui, Column& column, const std::string& id, bool on) {
  return column.button({.id = id, .label = ui.texts[id], .on = on});
}

void offer_tool(Ui& ui, Desk& desk, Column& column, const std::string& id, Tool tool) {
  if (toggled(ui, column, id, desk.tool == tool)) desk.tool = desk.tool == tool ? Tool::add : tool;
}

/// The row after the last is an empty field, for a new point.
void draw_point_fields(Ui& ui, Desk& desk, Column& column, const std::string& prefix, int row) {
  Workspace& workspace = desk.workspace;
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
      desk.plot.fit();
    });
  }
  workspace.edit(std::move(scene));
}

}  // namespace

void follow_tool(Desk& desk) {
  const std::vector<int>& selected = desk.workspace.track().selected;
  const Tool before = std::exchange(desk.followed_tool, desk.tool);
  const bool picked = std::exchange(desk.followed_selection, selected) != selected;
  if (before == Tool::probe && desk.tool != before)
    desk.workspace.presentation.panel_options.erase(kProbeOption);
  if (desk.tool == Tool::select && picked && !selected.empty()) desk.revealed = "point";
  if (desk.tool == Tool::probe && before != desk.tool) desk.revealed = "probe";
  if (!desk.revealed.empty() && desk.workspace.presentation.panels.has(desk.revealed) &&
      (picked || before != desk.tool))
    desk.tab = "steps";
}

void draw_class_controls(Ui& ui, Desk& desk, Column& column) {
  Presentation& presentation = desk.workspace.presentation;
  if (!desk.workspace.table().classes.empty() &&
      toggled(ui, column, "scores.colour", presentation.by_class))
    presentation.by_class = !presentation.by_class;
  if (!presentation.readonly) offer_tool(ui, desk, column, "scores.paint", Tool::brush);
}

void draw_fold_controls(Ui& ui, Desk& desk, Column& column, const std::string& fold) {
  Workspace& workspace = desk.workspace;
  const bool editable = !workspace.presentation.readonly;
  std::vector<int>& selected = workspace.track().selected;
  if (fold == "probe") {
    column.take(6);
    offer_tool(ui, desk, column, "probe.tool", Tool::probe);
  } else if (fold == "point") {
    column.take(6);
    for (const int row : selected) {
      if (editable && row < workspace.table().rows())
        draw_point_fields(ui, desk, column, "selected.", row);
    }
    column.take(4);
    offer_tool(ui, desk, column, "point.tool", Tool::select);
    const Button clear{.id = "point.clear", .label = ui.texts["point.clear"]};
    if (!selected.empty() && column.button(clear)) selected.clear();
  } else if (fold == "table" && editable && workspace.table().rows() > kMostByHand) {
    constexpr int kFew = 8;
    const Button sample{.id = "table.sample",
                        .label = ui.texts.plain({"table.sample", {{"rows", kFew}}})};
    if (column.button(sample)) take_sample(workspace, kFew);
  }
}

void draw_typed_points(Ui& ui, Desk& desk, Column& column) {
  const int rows = desk.workspace.table().rows();
  const bool awaited = rows == 0 && desk.workspace.scene().generated();
  if (rows > kMostByHand || awaited || desk.workspace.presentation.readonly) return;
  const std::string id = "typed.fold";
  if (!draw_fold(ui, desk, column, id, id, id)) return;
  for (int row = 0; row < std::min(rows + 1, kMostByHand); ++row)
    draw_point_fields(ui, desk, column, "typed.", row);
}

}  // namespace cp
