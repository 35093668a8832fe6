#include "app/attributes/table_settings.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "app/attributes/value_text.hpp"
#include "app/scene/own_columns.hpp"
#include "protocol/column_words.hpp"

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
  std::vector<int> lines = whole_numbers(file["lines"], table.rows(), kMaxPoints);
  require(count(lines) == table.rows() && file["name"].is_text() && file["cells"].is_text());
  if (file["account"].kind() == Value::Kind::list) {
    for (const Value& note : file["account"].list()) table_message(note);
  }
  file.erase("lines");
  table.file_columns = std::make_shared<FileColumns>(FileColumns{.lines = lines});
  table.lines = std::move(lines);
  table.file = std::move(file);
}

/// An address is for the browser to fetch, and what that makes of the file is read in its place.
void read_source(const Change& change) {
  if (!change.value.is_text()) return change.scene.set_points(table_of_file(change.value.record()));
  change.scene.set_points(Data{}.table);
  change.scene.data.state = Data::State::pending;
}

Value write_file(const Written& from) {
  const Table& table = from.scene.table();
  if (table.lines.empty()) return {};
  Record file = table.file.record();
  file.set("lines", table.lines);
  return file;
}

/// An option of the reader (web/tables/options.ts). It goes to the browser with the address, and
/// then travels in the table that comes of it. Having no `read`, it is no source by itself.
constexpr Setting source_option(std::string_view name) {
  return {name, Phase::source, nullptr, [](const Written&) { return Value(); }};
}

constexpr Setting kFile[] = {
    {"src", Phase::source, read_source, [](const Written&) { return Value(); }},
    source_option("src-skip"),
    source_option("src-header"),
    source_option("src-totals"),
    source_option("src-missing-codes"),
    source_option("src-kinds"),
    source_option("src-roles"),
    source_option("src-log"),
    source_option("src-date-order"),
    source_option("src-missing"),
    source_option("src-wild"),
    source_option("src-hidden"),
    source_option("src-kilometres"),
    source_option("src-decimal"),
    source_option("src-encoding"),
    source_option("src-sheet"),
    {"table", Phase::table, [](const Change& c) { attach_file(c.table, c.value.record()); },
     write_file},
};

}  // namespace

Message table_message(const Value& note) {
  const Record& parts = note.record();
  const std::string& key = parts["key"].text();
  require(key.starts_with("table.") || key.starts_with("share.error."));
  for (const Field& field : parts["values"].record())
    require(field.value.is_text() || field.value.is_number());
  return {key, parts["values"].record()};
}

Columns stored_columns(const Value& names) {
  Columns columns = columns_named(names);
  for (int j = 0; j < std::min(count(columns), 3); ++j) {
    if (columns[j].name != std::array{"east_km", "north_km", "up_km"}[j]) break;
    columns[j].kind = Column::Kind::place;
  }
  return columns;
}

TablePtr table_of_file(const Record& imported) {
  if (imported.has("problem")) throw Error(Error::kInvalidData, table_message(imported["problem"]));
  const auto X = read_value({.name = "src", .types = takes::matrix}, imported["X"]).shared_matrix();
  if (X->rows > kMaxPoints)
    throw Error(Error::kTooLarge, {"table.error.rows", {{"limit", kMaxPoints}}});
  const auto table = make_table(X, whole_numbers(imported["y"], X->rows, 999));
  table->name_classes(imported["classes"]);
  table->names = texts_of(imported["names"], X->rows);
  table->schema = stored_columns(list_of(texts_of(imported["columns"], X->cols)));
  const std::vector<std::string> kinds = texts_of(imported["kinds"], X->cols);
  const std::vector<std::string> units = texts_of(imported["units"], X->cols);
  for (int j = 0; j < std::min({count(table->schema), count(kinds), count(units)}); ++j) {
    const auto kind = std::ranges::find(kColumnKindNames, kinds[j]);
    require(kind != kColumnKindNames.end());
    table->schema[j].kind = static_cast<Column::Kind>(kind - kColumnKindNames.begin());
    table->schema[j].unit = units[j];
  }
  const Value& kept = imported["kept"];
  if (kept.is_none()) return table;
  attach_file(*table, kept.record());
  if (const Value& own = imported["own"]; !own.is_none()) table->file_columns->take(own);
  return table;
}

std::span<const Setting> file_settings() {
  return kFile;
}

}  // namespace cp::inline app
