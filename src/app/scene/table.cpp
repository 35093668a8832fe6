#include "app/scene/table.hpp"

#include <algorithm>
#include <numeric>

#include "app/attributes/value_text.hpp"
#include "core/pick.hpp"

namespace cp::inline app {
namespace {

TablePtr finish(Table table, Matrix X) {
  table.bounds = bounds_of(X);
  table.X = std::make_shared<Matrix>(std::move(X));
  return std::make_shared<Table>(std::move(table));
}

void put(double* row, int columns, Place place, Axes axes) {
  if (columns > 1) row[axes.y] = place.y;
  row[axes.x] = place.x;
}

}  // namespace

int Table::row_of(int id) const {
  const auto found = std::ranges::lower_bound(ids, id);
  return found != ids.end() && *found == id ? static_cast<int>(found - ids.begin()) : -1;
}

void Table::name_classes(const Value& given) {
  class_names.clear();
  if (given.is_array()) {
    for (const double number : given.reals()) class_names.push_back(value_text(number));
  } else if (!given.is_none()) {
    for (const Value& item : given.list())
      class_names.push_back(item.is_text() ? item.text() : value_text(item.number()));
  }
  while (!class_names.empty() && class_names.back() == std::to_string(count(class_names) - 1))
    class_names.pop_back();
}

std::string Table::class_name(int true_class) const {
  return true_class < count(class_names) ? class_names[true_class] : std::to_string(true_class);
}

Message Table::class_title(int true_class) const {
  const std::string name = class_name(true_class);
  const bool number = name.find_first_not_of("-.0123456789") == std::string::npos;
  return {number ? "inspect.class" : "pipeline.name", {{"number", name}, {"name", name}}};
}

std::shared_ptr<Table> make_table(std::shared_ptr<const Matrix> X, std::vector<int> classes,
                                  const Table& before) {
  // Ids need only differ from those of the table before, so they start again before they overflow.
  const int first = before.next_id > 1'000'000'000 ? 0 : before.next_id;
  std::vector<int> ids(X->rows);
  std::iota(ids.begin(), ids.end(), first);
  const int next_id = first + X->rows;
  return std::make_shared<Table>(Table{
      .X = std::move(X), .ids = std::move(ids), .classes = std::move(classes), .next_id = next_id});
}

TablePtr with_added(const Table& table, std::span<const Place> places, Axes axes) {
  Table next = table;
  Matrix X = *table.X;
  Point row(X.cols);
  for (int j = 0; j < X.cols; ++j)
    row[j] = std::midpoint(table.bounds.low[j], table.bounds.high[j]);
  for (const Place place : places) {
    put(row.data(), X.cols, place, axes);
    X.append_row(row.data());
    next.ids.push_back(next.next_id++);
  }
  if (!next.classes.empty()) next.classes.resize(X.rows, -1);
  if (!next.names.empty()) next.names.resize(X.rows);
  if (!next.lines.empty()) next.lines.resize(X.rows, -1);
  return finish(std::move(next), std::move(X));
}

TablePtr with_moved(const Table& table, int row, Place to, Axes axes) {
  Matrix X = *table.X;
  put(X.row(row), X.cols, to, axes);
  return finish(table, std::move(X));
}

TablePtr with_only(const Table& table, std::span<const int> rows) {
  return finish({.ids = pick(table.ids, rows),
                 .classes = pick(table.classes, rows),
                 .class_names = table.class_names,
                 .names = pick(table.names, rows),
                 .column_names = table.column_names,
                 .file = table.file,
                 .lines = pick(table.lines, rows),
                 .next_id = table.next_id},
                take_rows(*table.X, rows));
}

}  // namespace cp::inline app
