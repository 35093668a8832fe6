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

/// `Imported` of web/tables/import.ts. Each list is empty, or has an entry for every row or column.
struct Imported {
  Message problem;
  Value X;
  std::vector<int> y;
  Value classes;
  std::vector<std::string> names;
  std::vector<std::string> columns;
  std::vector<Column::Kind> kinds;
  std::vector<std::string> units;
  std::optional<KeptFile> kept;
  Value own;
  CP_RECORD(problem, X, y, classes, names, columns, kinds, units, kept, own)
};

bool are_within(const std::vector<int>& numbers, int most) {
  return std::ranges::all_of(numbers, [&](int number) { return number >= -1 && number <= most; });
}

void attach_file(Table& table, KeptFile file) {
  require(count(file.lines) == table.rows() && are_within(file.lines, kMaxPoints) &&
          file.cells.is_text());
  table.file_columns = std::make_shared<FileColumns>(FileColumns{.lines = file.lines});
  table.lines = std::exchange(file.lines, {});
  table.file = std::make_shared<KeptFile>(std::move(file));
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
  Record file = table.file->whole;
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
    {"table", Phase::table,
     [](const Change& c) { attach_file(c.table, from_value<KeptFile>(c.value)); }, write_file},
};

}  // namespace

Columns stored_columns(const Value& names) {
  Columns columns = columns_named(names);
  for (int j = 0; j < std::min(count(columns), 3); ++j) {
    if (columns[j].name != std::array{"east_km", "north_km", "up_km"}[j]) break;
    columns[j].kind = Column::Kind::place;
  }
  return columns;
}

TablePtr table_of_file(const Record& imported) {
  auto [problem, points, y, classes, names, columns, kinds, units, kept, own] =
      from_record<Imported>(imported);
  if (!problem.empty()) throw Error(Error::kInvalidData, problem);
  const auto X = read_value({.name = "src", .types = takes::matrix}, points).shared_matrix();
  if (X->rows > kMaxPoints)
    throw Error(Error::kTooLarge, {"table.error.rows", {{"limit", kMaxPoints}}});
  for (const int rows : {count(y), count(names)}) require(rows == 0 || rows == X->rows);
  for (const int width : {count(columns), count(kinds), count(units)})
    require(width == 0 || width == X->cols);
  require(are_within(y, 999));
  const auto table = make_table(X, std::move(y));
  table->name_classes(classes);
  table->names = std::move(names);
  table->schema = stored_columns(list_of(columns));
  for (int j = 0; j < std::min({count(columns), count(kinds), count(units)}); ++j)
    table->schema[j] = {columns[j], kinds[j], units[j]};
  if (!kept) return table;
  attach_file(*table, std::move(*kept));
  if (!own.is_none()) table->file_columns->take(own);
  return table;
}

std::span<const Setting> file_settings() {
  return kFile;
}

}  // namespace cp::inline app
