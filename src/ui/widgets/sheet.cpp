#include "ui/widgets/sheet.hpp"

#include <cmath>

#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {
namespace {

constexpr float kPad = 4;

std::string text_of(const Sheet::Cell& cell, const Texts& texts, const Texts::Names& names) {
  if (!cell.text.empty()) return texts.plain(cell.text, names);
  if (cell.value.kind() != Value::Kind::integers)
    return cell.value.is_none() ? "" : show(cell.value);
  // Single letters run together, as "ABC".
  const bool letters = !names.empty() && std::ranges::all_of(names, [](const std::string& name) {
    return name.size() == 1;
  });
  std::string text;
  for (const int row : cell.value.integers()) {
    if (!text.empty() && !letters) text += ", ";
    text += texts.plain({"inspect.name", {{"point", row}}}, names);
  }
  return text;
}

struct Grid {
  Ui& ui;
  const Sheet& sheet;
  const Colours& colours;
  int columns;
  /// Row by row.
  std::vector<std::string> texts;
  std::vector<float> widths;
  int hovered = -1;

  const std::string& text(int row, int j) const { return texts[row * columns + j]; }
  TextStyle style(int row, int j) const { return {kSmall.size, sheet.cells[row][j].strong}; }

  void draw_cell(const Box& box, const Paragraph& words, int row, int j) const {
    const Sheet::Cell& cell = sheet.cells[row][j];
    const bool heading = row == 0 || j == 0;
    if (cell.label >= 0 || (cell.strong && !heading && cell.value.is_number())) {
      const Colour tint =
          cell.label >= 0 ? ui.theme.cluster(colours.of(cell.label)) : ui.theme.accent;
      ui.paint.box(box.inset(1, 2), faded(tint, cell.label >= 0 ? 0.28 : 0.16), 4);
    }
    const float left = j == 0 ? box.left + kPad : box.right - kPad - words.width();
    words.draw(ui.paint, {left, box.top + 3},
               row == 0 && cell.label < 0 ? ui.theme.muted : ui.theme.text);
  }

  /// The first column, and those from `begin` up to `end`, each wider by `extra`.
  void draw_block(Stack& column, const std::string& id, int begin, int end, float extra) {
    std::vector<int> shown{0};
    for (int j = begin; j < end; ++j) shown.push_back(j);
    for (int row = 0; row < count(sheet.cells); ++row) {
      std::vector<Paragraph> cells;
      float height = 0;
      bool blank = row > 0 && begin > 1;
      for (const int j : shown) {
        cells.emplace_back(ui.paint, std::vector<Span>{{text(row, j)}}, style(row, j),
                           widths[j] - 2 * kPad + 1 + (j > 0 ? extra : 0));
        height = std::max(height, cells.back().height());
        blank = blank && (j == 0 || text(row, j).empty());
      }
      if (blank) continue;
      Box line = column.take(height + 6);
      const int point = sheet.rows.empty() ? -1 : sheet.rows[row];
      if (point >= 0 && ui.touch(id + std::to_string(begin * 1000 + row), line).hovered) {
        hovered = point;
        ui.paint.box(line, ui.theme.button, 4);
      }
      ui.paint.box({line.left, line.bottom - 1, line.right, line.bottom},
                   row == 0 ? ui.theme.track : ui.theme.line, 0);
      for (int i = 0; i < count(shown); ++i)
        draw_cell(line.cut_left(widths[shown[i]] + (i > 0 ? extra : 0)), cells[i], row, shown[i]);
    }
    column.take(8);
  }
};

}  // namespace

int draw_sheet(Ui& ui, Stack& column, const std::string& id, const Sheet& sheet,
               const Colours& colours, const Texts::Names& names) {
  const int columns = count(sheet.cells[0]);
  Grid grid{ui, sheet, colours, columns, {}, std::vector<float>(columns, 20)};
  std::vector<float>& widths = grid.widths;
  for (int row = 0; row < count(sheet.cells); ++row) {
    for (int j = 0; j < columns; ++j) {
      grid.texts.push_back(text_of(sheet.cells[row][j], ui.texts, names));
      const float width = ui.paint.width(grid.texts.back(), grid.style(row, j));
      widths[j] = std::max(widths[j], std::ceil(width) + 2 * kPad);
    }
  }
  widths[0] = std::min(widths[0], std::floor(column.width() * 0.46F));
  const float room = column.width() - widths[0];
  // A long column of words wraps, if that keeps the table in one block.
  float others = 0;
  const auto widest = std::max_element(widths.begin() + 1, widths.end());
  for (auto each = widths.begin() + 1; each != widths.end(); ++each)
    others += each == widest ? 0 : *each;
  if (columns > 1 && room - others >= 96) *widest = std::min(*widest, room - others);

  column.take(4);
  column.paragraph(id + ".caption", sheet.caption, kSmall, ui.theme.muted, names);
  Box whole = column.take(2);
  for (int begin = 1, end = 1; begin < columns; begin = end) {
    float used = 0;
    for (; end < columns && (end == begin || used + widths[end] <= room); ++end)
      used += widths[end] = std::min(widths[end], room);
    const float extra = std::floor((room - used) / (end - begin));
    grid.draw_block(column, id, begin, end, begin == 1 ? extra : std::min(extra, 8.0F));
  }
  whole.bottom = column.take(0).top;
  ui.expose({.id = id,
             .kind = "table",
             .label = ui.texts.plain(sheet.caption, names),
             .box = whole,
             .position = 1.0 * columns,
             .options = grid.texts});
  return grid.hovered;
}

}  // namespace cp::inline ui
