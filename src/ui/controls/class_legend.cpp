#include "ui/controls/class_legend.hpp"

#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {

void draw_classes(Ui& ui, UiState& state, Box& stage) {
  const Presentation& presentation = state.workspace.presentation;
  const bool painting = state.tool->shows_classes && !presentation.readonly;
  int classes = 0;
  const Table& table = state.workspace.table();
  const bool true_ones = painting || presentation.by_class;
  const Answer* spread = state.workspace.track().spread();
  if (!true_ones && spread == nullptr) return;
  for (const int each : true_ones ? table.classes : spread->panel.values["spread"].integers())
    classes = std::max(classes, each + 1);
  if (!painting && true_ones && classes == 0) return;
  int& brush = state.plot.brush();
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
      const Touch touch = ui.press(id, box);
      if (touch.clicked) brush = each;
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

}  // namespace cp::inline ui
