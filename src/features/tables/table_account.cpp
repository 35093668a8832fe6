#include "features/tables/table_account.hpp"

#include <algorithm>

#include "app/attributes/table_settings.hpp"
#include "ui/widgets/button.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

int length_of(const Value& value) {
  return value.kind() == Value::Kind::list ? count(value.list()) : 0;
}

/// Names and an encoding change no result.
bool has_news(const Value& account) {
  return length_of(account) > 0 && std::ranges::any_of(account.list(), [](const Value& note) {
           const Value& key = note.record()["key"];
           return !key.is("table.note.name") && !key.is("table.note.encoding");
         });
}

Message summary_of(const Table& table) {
  const Record& file = table.file.record();
  const auto rows = static_cast<int>(table.rows() - std::ranges::count(table.lines, -1));
  return {"table.account",
          {{"name", file["name"]},
           {"rows", rows},
           {"all_rows", rows + rows_left_out(table)},
           {"columns", file["used"].number()},
           {"all_columns", length_of(file["headings"])}}};
}

}  // namespace

int rows_left_out(const Table& table) {
  const Record& file = table.file.record();
  const double gone = file["taken"].number() - table.rows() +
                      static_cast<double>(std::ranges::count(table.lines, -1));
  return static_cast<int>(std::clamp(file["dropped"].number() + std::max(gone, 0.0), 0.0, 1e9));
}

std::vector<Message> whole_account(const Table& table) {
  const Value& notes = table.file.record()["account"];
  std::vector<Message> account{summary_of(table)};
  for (int i = 0; i < length_of(notes); ++i) account.push_back(table_message(notes.list()[i]));
  return account;
}

void draw_table_notes(Ui& ui, Stack& column, const Value::List& notes) {
  for (int i = 0; i < count(notes); ++i)
    column.paragraph("table.note." + std::to_string(i), table_message(notes[i]), kSmall,
                     ui.theme.muted);
}

void draw_account_line(Ui& ui, UiState& state, Box& box) {
  const Workspace& workspace = state.workspace;
  const Table& table = workspace.table();
  const bool has_preview = state.page && !workspace.presentation.readonly;
  if (has_preview || !workspace.scene().given() || table.lines.empty() ||
      workspace.track().wanted().stands_in || !has_news(table.file.record()["account"]))
    return;
  Box line = box.cut_bottom(std::max(ui.row - 6, 26.0F));
  ui.paint.box(line.cut_top(1), ui.theme.line, 0);
  const Button notes{
      .id = "table.notes", .label = ui.texts["table.notes"], .look = Button::Look::quiet};
  if (notes.draw(ui, line.cut_right(notes.width(ui)))) state.open_dialog("table_notes");
  line.cut_left(12);
  const std::string text = ui.texts.plain(summary_of(table));
  ui.paint.text({line.left, line.centre().y}, fitted(ui.paint, text, kSmall, line.width()),
                ui.theme.muted, kSmall, kLeft);
  ui.expose({.id = "table.account", .kind = "text", .label = text, .box = line});
}

void draw_account_dialog(Ui& ui, UiState& state, Stack& column) {
  const Table& table = state.workspace.table();
  if (table.lines.empty() || !has_news(table.file.record()["account"]))
    return state.dialog.id.clear();
  column.paragraph("table.status", summary_of(table), kBody, ui.theme.text);
  column.take(4);
  draw_table_notes(ui, column, table.file.record()["account"].list());
}

}  // namespace cp::inline features
