#include "app/scene/own_columns.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "app/scene/decoded_columns.hpp"

namespace cp::inline app {
namespace {

bool is_sound(const SentColumn& sent) {
  const std::vector<int>& ends = sent.ends.integers();
  const int letters = count(sent.letters.text());
  return sent.numbers.kind() == Value::Kind::reals && std::ranges::is_sorted(ends) &&
         (ends.empty() || (ends[0] >= 0 && ends.back() <= letters)) &&
         std::ranges::all_of(sent.codes.integers(),
                             [&](int code) { return code >= -1 && code < count(ends); });
}

std::vector<double> coordinates(const Table& table, int column) {
  // By pointers, because this layer is compiled for size, and would make two calls for each cell.
  const auto& [rows, columns, cells] = *table.X;
  std::vector<double> numbers(rows);
  const double* from = cells.data() + column;
  double* to = numbers.data();
  for (int row = 0; row < rows; ++row) to[row] = from[row * columns];
  return numbers;
}

/// Points that were added by hand have no entry.
template <class Entry>
std::vector<Entry> by_id(const Table& table, const std::vector<Entry>& entries, Entry missing) {
  std::vector<Entry> found(table.rows(), missing);
  for (int row = 0; row < table.rows() && table.ids[row] < count(entries); ++row)
    found[row] = entries[table.ids[row]];
  return found;
}

OwnColumn from_file(const Table& table, const SentColumn& sent) {
  OwnColumn own{.name = sent.name,
                .kind = sent.kind,
                .unit = sent.unit,
                .feature = sent.feature,
                .letters = sent.letters.text(),
                .ends = sent.ends.integers()};
  const std::vector<double>& numbers = sent.numbers.reals();
  const bool measured = own.kind == Column::Kind::number || own.kind == Column::Kind::place;
  const int j = sent.same_as < table.columns() ? sent.same_as : -1;
  // The coordinates know of points that were moved. Cells that were read again may have given
  // other features than those of the stored scene.
  if (j >= 0 &&
      (numbers.empty() || (j < count(table.schema) && table.schema[j].name == own.name))) {
    own.numbers = coordinates(table, j);
  } else if (measured || !numbers.empty()) {
    own.numbers = by_id<double>(table, numbers, NAN);
  }
  if (!measured) own.codes = by_id(table, sent.codes.integers(), -1);
  return own;
}

OwnColumns from_points(const Table& table) {
  OwnColumns columns;
  const auto add = [&](std::string name, Column::Kind kind) -> OwnColumn& {
    while (std::ranges::count(columns, name, &OwnColumn::name) > 0) name += '_';
    return columns.emplace_back(OwnColumn{std::move(name), kind});
  };
  if (const std::vector<std::string>& names = point_names(table); !names.empty()) {
    OwnColumn& own = add("name", Column::Kind::text);
    for (const std::string& name : names)
      own.codes.push_back(name.empty() ? -1 : own.add_text(name));
  }
  // Many numbers in many columns are as good as a vector, and are too much to hold twice.
  const bool vast = table.columns() > 50 && 1.0 * table.rows() * table.columns() > 1e7;
  for (int j = 0; j < table.columns() && !vast; ++j) {
    const std::string plain = table.columns() > 2 ? 'x' + std::to_string(j) : j == 0 ? "x" : "y";
    const Column column = j < count(table.schema) ? table.schema[j] : Column{plain};
    if (column.kind == Column::Kind::vector) continue;
    OwnColumn own =
        j < count(table.schema)
            ? decoded_column(*table.X, table.schema, j)
            : OwnColumn{.name = column.name, .feature = true, .numbers = coordinates(table, j)};
    own.name = add(own.name, own.kind).name;
    columns.back() = std::move(own);
  }
  const int classes = table.classes.empty() ? 0 : std::ranges::max(table.classes) + 1;
  if (classes == 0) return columns;
  OwnColumn& own = add("class", Column::Kind::category);
  own.codes = table.classes;
  for (int each = 0; each < classes; ++each) own.add_text(table.class_name(each));
  return columns;
}

}  // namespace

void FileColumns::take(const Value& given) {
  state = State::read;
  lines = {};
  try {
    read_if_given(given, columns);
    if (!std::ranges::all_of(columns, is_sound)) columns.clear();
  } catch (const std::logic_error&) {
    columns.clear();
  }
}

bool awaits_own_columns(const Table& table) {
  FileColumns* file = table.file_columns.get();
  if (file == nullptr || file->state == FileColumns::State::read) return false;
  file->state = FileColumns::State::wanted;
  return true;
}

const std::shared_ptr<const OwnColumns>& own_columns(const Table& table) {
  const bool filed =
      table.file_columns && !awaits_own_columns(table) && !table.file_columns->columns.empty();
  Table::OwnCache& cache = table.own_cache;
  if (cache.columns && cache.filed == filed) return cache.columns;
  OwnColumns columns;
  if (filed) {
    for (const SentColumn& each : table.file_columns->columns)
      columns.push_back(from_file(table, each));
  }
  cache = {std::make_shared<OwnColumns>(filed ? std::move(columns) : from_points(table)), filed};
  return cache.columns;
}

}  // namespace cp::inline app
