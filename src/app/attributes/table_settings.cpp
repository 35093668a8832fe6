#include "app/attributes/table_settings.hpp"

#include <algorithm>
#include <stdexcept>

#include "app/attributes/value_text.hpp"

namespace cp::inline app {
namespace {

// Any of this may come from someone's link or file, so nothing is taken on trust.
void require(bool sound) {
  if (!sound) throw std::logic_error("not an imported table");
}

/// One for each of `rows`, or none at all. After JSON they are reals.
std::vector<int> whole_numbers(const Value& value, int rows, int most) {
  std::vector<int> numbers;
  if (value.kind() == Value::Kind::integers) numbers = value.integers();
  if (value.kind() == Value::Kind::reals) {
    for (const double x : value.reals())
      numbers.push_back(x >= -1 && x <= most ? static_cast<int>(x) : -2);
  }
  require(numbers.empty() || count(numbers) == rows);
  for (const int number : numbers) require(number >= -1 && number <= most);
  return numbers;
}

std::vector<std::string> texts_of(const Value& value, int size) {
  std::vector<std::string> texts;
  if (value.is_none()) return texts;
  for (const Value& item : value.list()) texts.push_back(item.text());
  require(count(texts) == size);
  return texts;
}

void attach_file(Table& table, Record file) {
  table.lines = whole_numbers(file["lines"], table.rows(), kMaxPoints);
  require(count(table.lines) == table.rows() && file["name"].is_text() && file["cells"].is_text());
  file.erase("lines");
  table.file = std::move(file);
}

/// The element fetches the address, and then puts the table in its place.
void read_source(const Change& change) {
  if (change.value.is_none() || change.value.is_text()) return;
  adopt_file(change.scene, change.value.record());
  ++change.workspace.data_serial;
}

void read_file(const Change& change) {
  if (change.scene.generated()) return;
  Table table = *change.scene.table;
  table.file = {};
  table.lines.clear();
  if (!change.value.is_none()) attach_file(table, change.value.record());
  change.scene.table = std::make_shared<Table>(std::move(table));
}

Value write_file(const Written& from) {
  const Table& table = *from.scene.table;
  if (from.scene.generated() || table.lines.empty()) return {};
  Record file = table.file.record();
  file.set("lines", table.lines);
  return file;
}

void read_column_names(const Change& change) {
  if (change.scene.generated()) return;
  Table table = *change.scene.table;
  Value names = change.value;
  if (names.is_text()) {
    const bool commas = names.text().find(',') != std::string::npos;
    Value::List words;
    for (const std::string& word : split(names.text(), commas ? "," : " "))
      words.emplace_back(word.substr(word.starts_with(' ') ? 1 : 0));
    names = words;
  }
  table.column_names = texts_of(names, table.columns());
  change.scene.table = std::make_shared<Table>(std::move(table));
}

Value write_column_names(const Written& from) {
  const std::vector<std::string>& names = from.scene.table->column_names;
  if (from.scene.generated() || names.empty()) return {};
  return Value::List(names.begin(), names.end());
}

constexpr Setting kFile[] = {
    {.name = "columns",
     .read = read_column_names,
     .write = write_column_names,
     .describes = "points"},
    {.name = "table", .read = read_file, .write = write_file, .describes = "points"},
    {"src", read_source},
};

}  // namespace

Message table_message(const Value& note) {
  const Record& parts = note.record();
  require(parts["key"].text().starts_with("table."));
  for (const Field& field : parts["values"].record())
    require(field.value.is_text() || field.value.is_number());
  return {parts["key"].text(), parts["values"].record()};
}

void adopt_file(Scene& scene, const Record& imported) {
  if (imported.has("problem")) throw Error(Error::kInvalidData, table_message(imported["problem"]));
  const auto X = read_value({.name = "src", .types = takes::matrix}, imported["X"]).shared_matrix();
  if (X->rows > kMaxPoints)
    throw Error(Error::kTooLarge, {"table.error.rows", {{"limit", kMaxPoints}}});
  const auto table = make_table(X, whole_numbers(imported["y"], X->rows, 999), *scene.table);
  table->name_classes(imported["classes"]);
  table->names = texts_of(imported["names"], X->rows);
  table->column_names = texts_of(imported["columns"], X->cols);
  attach_file(*table, imported["kept"].record());
  scene.set_points(table);
}

std::span<const Setting> file_settings() {
  return kFile;
}

}  // namespace cp::inline app
