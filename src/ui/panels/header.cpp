#include "ui/panels/header.hpp"

#include "ui/widgets/button.hpp"

namespace cp {

void draw_header(Ui& ui, Desk& desk, const Box& box) {
  Workspace& workspace = desk.workspace;
  ui.paint.box({box.left, box.bottom - 1, box.right, box.bottom}, ui.theme.line, 0);
  Box row = box.inset(14, std::floor((box.height() - ui.row) / 2));
  ui.paint.text({row.left, row.centre().y}, "Cluster Playground", ui.theme.text, {16, true}, kLeft);

  if (Button{.id = "language", .label = ui.texts["header.other_language"]}.at_right(ui, row)) {
    workspace.events.push_back(
        {"request-language", {{"lang", ui.texts["header.other_language_code"]}}});
  }
  const Button theme{.id = "theme",
                     .label = ui.texts[desk.dark ? "header.light" : "header.dark"],
                     .icon = Icon::theme,
                     .icon_only = true};
  if (theme.at_right(ui, row)) workspace.presentation.theme = desk.dark ? "light" : "dark";
}

}  // namespace cp
