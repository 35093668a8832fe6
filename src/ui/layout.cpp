#include "ui/layout.hpp"

#include "ui/contents.hpp"
#include "ui/export/export_dialog.hpp"
#include "ui/panels/header.hpp"
#include "ui/panels/table_dialog.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp {
namespace {

constexpr float kOneSideFrom = 700;

}  // namespace

bool is_stacked(const Box& box) {
  // A phone on its side has no room under the plot.
  return box.width() < kOneSideFrom && box.width() < 1.4F * box.height();
}

void draw_copy_status(Ui& ui, const Desk& desk, Column& column) {
  const auto answer = desk.answers.find("copy");
  const bool answered = answer != desk.answers.end();
  const bool refused = answered && answer->second.has("error");
  const std::string text = answered ? ui.texts[refused ? "copy.refused" : "copy.done"] : "";
  const Paragraph words(ui.paint, {{text}}, kSmall, column.width());
  const Box box = column.take(std::max(words.height(), 17.0F));
  words.draw(ui.paint, {box.left, box.top}, refused ? ui.theme.warning_text : ui.theme.muted);
  ui.expose({.id = "copy.status", .kind = "status", .label = text, .box = box});
}

void draw_layout(Ui& ui, Desk& desk, Box box) {
  const bool full = desk.workspace.presentation.controls.all();
  ui.row = box.width() < (full ? kOneSideFrom : 480) && is_stacked(box) ? 40 : 30;
  ui.paint.box(box, ui.theme.panel, 0);
  if (full) draw_header(ui, desk, box.cut_top(48));
  take_photo(desk);
  const std::string mode = desk.workspace.scene().mode;
  for (const Mode& each : modes()) {
    if (each.id == mode) each.draw(ui, desk, box);
  }
  tend_recording(ui, desk);
  tend_table(ui, desk);
  const std::string open = desk.dialog.id;
  for (const DialogPage& page : dialog_pages()) {
    if (page.id != open) continue;
    desk.dialog.draw(ui, ui.texts["dialog." + open], page.width,
                     [&](Column& column) { page.draw(ui, desk, column); });
  }
}

}  // namespace cp
