#include "features/tables/table_account.hpp"

#include <algorithm>

#include "ui/widgets/button.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

/// Names and an encoding change no result.
bool has_news(const Table& table) {
  return !table.lines.empty() && std::ranges::any_of(table.file->account, [](const Message& note) {
    return note.key != "table.note.name" && note.key != "table.note.encoding";
  });
}

Message summary_of(const Table& table) {
  const auto rows = static_cast<int>(table.rows() - std::ranges::count(table.lines, -1));
  return {"table.account",
          {{"name", table.file->name},
           {"rows", rows},
           {"all_rows", rows + rows_left_out(table)},
           {"columns", table.file->used},
           {"all_columns", count(table.file->headings)}}};
}

}  // namespace

int rows_left_out(const Table& table) {
  const double gone =
      table.file->taken - table.rows() + static_cast<double>(std::ranges::count(table.lines, -1));
  return static_cast<int>(std::clamp(table.file->dropped + std::max(gone, 0.0), 0.0, 1e9));
}

std::vector<Message> whole_account(const Table& table) {
  std::vector<Message> account = table.file->account;
  account.insert(account.begin(), summary_of(table));
  return account;
}

void draw_table_notes(Stack& column, const std::vector<Message>& notes) {
  for (int i = 0; i < count(notes); ++i) column.note("table.note." + std::to_string(i), notes[i]);
}

void draw_account_line(Ui& ui, UiState& state, Box& box) {
  const Workspace& workspace = state.workspace;
  const Table& table = workspace.table();
  const bool has_preview = state.page && !workspace.presentation.readonly;
  if (has_preview || !workspace.scene().given() || workspace.track().wanted().stands_in ||
      !has_news(table))
    return;
  Box line = box.cut_bottom(std::max(ui.row - 6, 26.0F));
  ui.paint.box(line.cut_top(1), ui.theme.line, 0);
  const Button notes{
      .id = "table.notes", .label = ui.texts["table.notes"], .look = Button::Look::quiet};
  if (notes.draw(ui, line.cut_right(notes.width(ui)))) state.open_dialog("table_notes");
  line.cut_left(12);
  const std::string text = ui.texts.plain(summary_of(table));
  ui.write(line, text, ui.theme.muted, kSmall);
  ui.expose({.id = "table.account", .kind = "text", .label = text, .box = line});
}

void draw_account_dialog(Ui& ui, UiState& state, Stack& column) {
  const Table& table = state.workspace.table();
  if (!has_news(table)) return state.dialog.id.clear();
  column.paragraph("table.status", summary_of(table), kBody, ui.theme.text);
  column.take(4);
  draw_table_notes(column, table.file->account);
}

}  // namespace cp::inline features
