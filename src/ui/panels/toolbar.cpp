#include "ui/panels/toolbar.hpp"

#include <array>

#include "texts/numbers.hpp"
#include "ui/panels/inspector.hpp"
#include "ui/widgets/button.hpp"
#include "ui/widgets/inputs.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp {
namespace {

// In the order of `Tool` and of `Role`.
constexpr std::array kTools{"add", "spray", "move", "erase", "starts", "select", "probe", "brush"};
constexpr std::array kRoles{"role.core", "role.border", "role.noise", "role.unvisited"};

void draw_tools(Ui& ui, Desk& desk, Box& row, float room) {
  const bool starts = plot_parameter(desk.workspace.algorithm()) != nullptr &&
                      desk.workspace.table().columns() <= 2;
  if (!starts && desk.tool == Tool::starts) desk.tool = Tool::add;
  std::vector<Tool> tools;
  std::vector<Button> buttons;
  Menu menu{"tool", ui.texts["tool.menu"]};
  float width = 0;
  for (int i = 0; i < count(kTools); ++i) {
    const auto tool = static_cast<Tool>(i);
    if (tool == Tool::starts && !starts) continue;
    if (tool == desk.tool) menu.chosen = count(tools);
    const std::string key = std::string("tool.") + kTools[i];
    tools.push_back(tool);
    menu.options.push_back(ui.texts[key]);
    // The brush is taken up in the scores' panel, which keeps this row short.
    if (tool == Tool::brush && desk.tool != tool) continue;
    const bool fits = desk.plot.suits(tool);
    buttons.push_back({.id = key,
                       .label = ui.texts[key],
                       .on = tool == desk.tool && fits,
                       .enabled = fits,
                       .tip = ui.texts[fits ? key + "_tip" : "pipeline.fixed_tip"]});
    width += buttons.back().width(ui) + kGap;
  }
  if (width > room) {
    if (const auto picked = menu.draw(ui, row.cut_left(std::min(room - kGap, 150.0F)))) {
      desk.tool = tools[*picked];
      ui.hint = ui.texts[std::string("tool.") + kTools[static_cast<int>(desk.tool)] + "_tip"];
    }
    return;
  }
  for (int i = 0; i < count(buttons); ++i) {
    if (buttons[i].at_left(ui, row)) desk.tool = tools[i];
  }
}

}  // namespace

void draw_toolbar(Ui& ui, Desk& desk, Box row) {
  Workspace& workspace = desk.workspace;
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
  draw_tools(ui, desk, row, row.width());
  follow_tool(desk);

  if (undo.at_left(ui, right)) workspace.undo();
  if (icon("redo", Icon::redo, workspace.history().can_redo()).at_left(ui, right)) workspace.redo();
  if (icon("fit", Icon::fit, true).at_left(ui, right)) desk.plot.fit();
  if (clear.at_left(ui, right)) {
    Scene scene = workspace.scene();
    scene.set_points(make_table(Table{}.X, {}, *scene.table));
    workspace.edit(std::move(scene));
    workspace.track().selected.clear();
    desk.plot.hold();
    if (desk.tool != Tool::spray) desk.tool = Tool::add;
  }
}

void draw_classes(Ui& ui, Desk& desk, Box& stage) {
  const Presentation& presentation = desk.workspace.presentation;
  const bool painting = desk.tool == Tool::brush && !presentation.readonly;
  int classes = 0;
  const Table& table = desk.workspace.table();
  const bool true_ones = painting || presentation.by_class;
  const Answer* spread = desk.workspace.track().spread();
  if (!true_ones && spread == nullptr) return;
  for (const int each : true_ones ? table.classes : spread->panel.values["spread"].integers())
    classes = std::max(classes, each + 1);
  if (!painting && true_ones && classes == 0) return;
  int& brush = desk.plot.brush();
  // The brush offers those in use and one more, so that the row starts short.
  classes = std::min(painting ? std::max({3, brush + 1, classes + 1}) : classes, kPaletteSize);
  Box row = stage.cut_top(painting ? ui.row : 24).inset(12, 0);
  const std::string title = ui.texts[true_ones     ? "inspect.classes"
                                     : classes > 0 ? "few-labels.legend"
                                                   : "few-labels.unlabelled"];
  const Button none{.id = "class.none", .label = ui.texts["inspect.no_class"], .on = brush < 0};
  if (painting && none.at_right(ui, row)) brush = -1;
  const Box words = row.cut_left(std::ceil(ui.paint.width(title, kSmall)) + 8);
  ui.paint.text({words.left, words.centre().y}, title, ui.theme.muted, kSmall, kLeft);
  const float pitch = std::min(42.0F, row.width() / std::max(classes, 1));
  for (int each = 0; each < classes; ++each) {
    const std::string id = "class." + std::to_string(each);
    const std::string name = fitted(ui.paint, table.class_name(each), kSmall, 110);
    const bool named = !table.class_names.empty();
    const float width = named ? std::ceil(ui.paint.width(name, kSmall)) + 30 : pitch;
    if (named && width > row.width()) row = stage.cut_top(row.height()).inset(12, 0);
    const Box box = row.cut_left(width);
    if (painting) {
      const Touch touch = ui.touch(id, box);
      if (touch.clicked || ui.mirror.take(id)) brush = each;
      if (touch.hovered) ui.cursor = "pointer";
      if (each == brush) ui.paint.card(box, ui.theme.accent_soft, ui.theme.link, 6);
    }
    const Pixel centre{named ? box.left + 18 : box.centre().x, box.centre().y};
    ui.paint.disc({centre.x - 5, centre.y}, 4.5F, ui.theme.cluster(each));
    ui.paint.text({centre.x + 2, centre.y}, name, ui.theme.text, kSmall, kLeft);
    ui.expose({.id = id,
               .kind = painting ? "toggle" : "text",
               .label = ui.texts.plain(table.class_title(each)),
               .box = box,
               .on = painting && each == brush});
  }
}

bool has_legend(const Desk& desk) {
  return !desk.workspace.track().shot.frame.roles.empty();
}

void draw_legend(Ui& ui, const Desk& desk, Box row) {
  std::array<int, kRoles.size()> counts{};
  for (const Role role : desk.workspace.track().shot.frame.roles) ++counts[static_cast<int>(role)];
  std::vector<std::string> labels;
  std::string spoken;
  float width = 0;
  for (int i = 0; i < count(kRoles); ++i) {
    labels.push_back(ui.texts[kRoles[i]] + " " + readable_number(counts[i]));
    spoken += (i > 0 ? ", " : "") + labels[i];
    width += ui.paint.width(labels[i], kSmall) + 13;
  }
  const float gap = std::clamp((row.width() - width) / 3, 2.0F, 14.0F);
  row.left = std::max(row.left, row.right - width - 3 * gap);
  ui.expose({.id = "legend", .kind = "text", .label = spoken, .box = row});
  Dots dots;
  dots.ground = ui.theme.plot;
  for (int i = 0; i < count(kRoles); ++i) {
    const auto role = static_cast<Role>(i);
    const Colour ink = role == Role::unvisited ? ui.theme.unassigned
                       : role == Role::noise   ? ui.theme.noise
                                               : ui.theme.cluster(0);
    dots.items.push_back({{row.left + 4, row.centre().y}, ink, role});
    ui.paint.text({row.left + 13, row.centre().y}, labels[i], ui.theme.muted, kSmall, kLeft);
    row.left += ui.paint.width(labels[i], kSmall) + 13 + gap;
  }
  ui.paint.dots(std::move(dots));
}

}  // namespace cp
