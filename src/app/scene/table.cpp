#include "app/scene/table.hpp"

#include <algorithm>
#include <numeric>

#include "app/attributes/value_text.hpp"
#include "core/pick.hpp"
#include "core/validate.hpp"
#include "texts/verbatim.hpp"

namespace cp::inline app {
namespace {

/// A copy to edit.
Table draft(const Table& table) {
  Table next = table;
  next.recipe = {};
  next.own_cache = {};
  return next;
}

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
  return number ? Message{"inspect.class", {{"number", name}}} : verbatim(name);
}

void require_room(double rows) {
  if (rows <= kMaxPoints) return;
  throw Error(Error::kTooLarge,
              {"problem.too_many_points", {{"rows", rows}, {"limit", kMaxPoints}}});
}

std::shared_ptr<Table> make_table(std::shared_ptr<const Matrix> X, std::vector<int> classes) {
  const int rows = X->rows;
  std::vector<int> ids(rows);
  std::iota(ids.begin(), ids.end(), 0);
  return std::make_shared<Table>(Table{
      .X = std::move(X), .ids = std::move(ids), .classes = std::move(classes), .next_id = rows});
}

const std::vector<std::string>& point_names(const Table& table) {
  if (table.rows() > kMostByHand) return table.names;
  std::vector<std::string>& names = table.lettered = table.names;
  names.resize(table.rows());
  std::string letter = "A";
  for (std::string& name : names) {
    while (std::ranges::count(names, letter) > 0) ++letter[0];
    if (name.empty()) name = letter;
  }
  return names;
}

TablePtr with_added(const Table& table, std::span<const Place> places, Axes axes) {
  require_room(table.rows() + count(places));
  Table next = draft(table);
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
  return finish(draft(table), std::move(X));
}

// The letters on show become real names, here and in `with_name`, so that each point keeps its own.
TablePtr with_only(const Table& table, std::span<const int> rows) {
  return finish({.ids = pick(table.ids, rows),
                 .classes = pick(table.classes, rows),
                 .class_names = table.class_names,
                 .names = pick(point_names(table), rows),
                 .schema = table.schema,
                 .file = table.file,
                 .lines = pick(table.lines, rows),
                 .file_columns = table.file_columns,
                 .next_id = table.next_id,
                 .lineage = table.lineage},
                take_rows(*table.X, rows));
}

TablePtr with_typed(const Table& table, int row, std::string_view text) {
  Point typed;
  try {
    typed = parse_value({.types = takes::matrix}, text).reals();
  } catch (const Error&) {
    typed.clear();
  }
  // The first point decides the number of columns.
  if (table.rows() == 0 && !typed.empty() && count(typed) != table.columns())
    return make_table(std::make_shared<Matrix>(1, count(typed), typed));
  if (count(typed) != table.columns()) {
    throw Error(
        Error::kInvalidData,
        {"inspect.error.typed",
         {{"text", std::string(text)}, {"columns", table.columns()}, {"limit", kMaxMagnitude}}});
  }
  const Place anywhere;
  Table next = row < table.rows() ? draft(table) : *with_added(table, {&anywhere, 1}, {});
  Matrix X = *next.X;
  X.set_row(row, typed.data());
  return finish(std::move(next), std::move(X));
}

TablePtr with_name(const Table& table, int row, std::string name) {
  Table next = draft(table);
  next.names = point_names(table);
  next.names.resize(table.rows());
  next.names[row] = std::move(name);
  return std::make_shared<Table>(std::move(next));
}

TablePtr with_class(const Table& table, std::span<const int> rows, int true_class) {
  Table next = draft(table);
  next.classes.resize(table.rows(), -1);
  for (const int row : rows) next.classes[row] = true_class;
  if (std::ranges::count(next.classes, -1) == table.rows()) next.classes.clear();
  return std::make_shared<Table>(std::move(next));
}

}  // namespace cp::inline app
