#include "app/client/events.hpp"

namespace cp::inline app {
namespace {

/// Words depend on the language, so a page is told numbers only.
Value number_or_none(const Value& value) {
  return value.is_number() ? value : Value();
}

/// Each by the last part of its key.
Record by_name(const std::vector<Figure>& figures) {
  Record record;
  for (const Figure& figure : figures)
    record.set(figure.key.substr(figure.key.rfind('.') + 1), number_or_none(figure.value));
  return record;
}

}  // namespace

Event step_event(const Shot& shot, int total) {
  return {"step",
          {{"index", shot.step},
           {"total", total},
           {"line", shot.caption.line},
           {"figures", by_name(shot.frame.figures)}},
          shot.caption.message};
}

Event answer_event(const PanelSpec& spec, const Panel& panel) {
  Value::List tables;
  for (const Sheet& sheet : panel.sheets) {
    Value::List rows;
    for (int i = 1; i < count(sheet.cells); ++i) {
      Value::List cells;
      for (int j = 1; j < count(sheet.cells[i]); ++j)
        cells.push_back(number_or_none(sheet.cells[i][j].value));
      rows.emplace_back(std::move(cells));
    }
    tables.emplace_back(std::move(rows));
  }
  return {"answer",
          {{"panel", spec.id}, {"figures", by_name(panel.figures)}, {"tables", std::move(tables)}}};
}

}  // namespace cp::inline app
