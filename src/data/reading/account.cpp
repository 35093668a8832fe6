#include "data/reading/account.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "data/reading/cells/words.hpp"
#include "data/reading/columns/roles.hpp"

namespace cp {
namespace {

constexpr int kMostListed = 40;

std::string in_quotes(const std::string& text) {
  return '"' + excerpt(text) + '"';
}

template <class Item, class Write>
std::string listed(const std::vector<Item>& items, int most, const Write& write) {
  std::string text;
  for (int i = 0; i < std::min(count(items), most); ++i)
    text += (i > 0 ? ", " : "") + write(items[i]);
  return count(items) > most ? text + ", …" : text;
}

/// Its first cell that is not empty.
std::string opening_of(const CellGrid& grid, int line) {
  int j = 0;
  while (j + 1 < grid.width(line) && grid.cell(line, j).empty()) ++j;
  return excerpt(grid.cell(line, j));
}

/// The first two values that may well be one, spelt in two ways; or none.
std::vector<std::string> lookalikes(const ColumnEncoding& column) {
  if (column.numbered) return {};
  std::map<std::string, std::string> spellings;
  for (const auto* values : {&column.values, &column.rare_values}) {
    for (const std::string& value : *values) {
      const auto [first, fresh] = spellings.try_emplace(loosely(value), value);
      if (!fresh) return {first->second, value};
    }
  }
  return {};
}

}  // namespace

std::string listed_titles(const std::vector<FileColumn>& columns, const std::vector<int>& which) {
  return listed(which, kMostListed, [&](int j) { return in_quotes(columns[j].title); });
}

std::string listed_texts(const std::vector<std::string>& texts) {
  return listed(texts, kMostListed, in_quotes);
}

void TableAccount::note(std::string key, Record values) {
  notes_.emplace_back(Record{{"key", std::move(key)}, {"values", std::move(values)}});
}

void TableAccount::note_outline(const CellGrid& grid, const TableOutline& outline,
                                const ReadingOptions& options) {
  if (outline.top > 0)
    note("table.note.above", {{"lines", outline.top}, {"cell", opening_of(grid, 0)}});
  if (outline.header_rows() > 1) {
    note("table.note.header_rows", {{"rows", outline.header_rows()}});
  } else if (outline.numbered) {
    note("table.note.header_numbers");
  } else if (outline.header_rows() == 0 && options.header.is_none()) {
    note("table.note.no_header");
  }
  if (outline.end < grid.lines()) {
    note("table.note.below",
         {{"lines", grid.lines() - outline.end}, {"cell", opening_of(grid, outline.end)}});
  }
}

void TableAccount::note_columns(const TableBody& body, const std::vector<FileColumn>& columns) {
  std::map<std::string, std::vector<int>> groups;
  bool doubted = false;
  for (int j = 0; j < count(columns); ++j) {
    const FileColumn& column = columns[j];
    if (column.role == ColumnRole::ignored && !column.reason.empty())
      groups["ignored." + column.reason].push_back(j);
    if (column.role == ColumnRole::label && column.reason != "chosen") groups["label"].push_back(j);
    if (column.role == ColumnRole::name && column.reason != "chosen") groups["name"].push_back(j);
    if (column.role != ColumnRole::feature) continue;
    if (column.doubtful_date >= 0) {
      note_cell(
          "table.note.date_order",
          {{"order", std::string("table.order.") + kDateOrders[static_cast<int>(column.order)]}},
          body, column.doubtful_date, j, column);
    }
    if (column.mixes_currencies) groups["currencies"].push_back(j);
    if (column.dashes > 0) groups["dashes"].push_back(j);
    if (column.doubtful_row < 0 || std::exchange(doubted, true)) continue;
    const double value =
        read_number(without_suffix(body.cell(column.doubtful_row, j), column.unit), column.decimal)
            .value;
    note_cell("table.note.decimal", {{"value", value}}, body, column.doubtful_row, j, column);
  }
  for (const auto& [name, which] : groups)
    note("table.note." + name,
         {{"columns", listed_titles(columns, which)}, {"count", count(which)}});
}

void TableAccount::note_encoding(const TableEncoding& encoding) {
  std::map<std::string, std::vector<std::string>> groups;
  for (const ColumnEncoding& column : encoding.columns) {
    if (column.kind == Column::Kind::category) groups["one_hot"].push_back(column.title);
    if (column.kind == Column::Kind::date) groups["years"].push_back(column.title);
    if (column.log == Logarithm::plain) groups["log"].push_back(column.title);
    if (column.log == Logarithm::shifted) groups["shifted_log"].push_back(column.title);
    if (std::ranges::count(column.values, "") + std::ranges::count(column.rare_values, "") > 0)
      groups["gap_value"].push_back(column.title);
    if (const auto alike = lookalikes(column); !alike.empty())
      note("table.note.lookalikes", {{"column", column.title}, {"names", listed_texts(alike)}});
    if (column.rare_values.empty()) continue;
    note("table.note.rare_values",
         {{"column", column.title}, {"count", count(column.rare_values)}});
  }
  for (const auto& [name, titles] : groups)
    note("table.note." + name, {{"columns", listed_texts(titles)}, {"count", count(titles)}});
}

void TableAccount::note_rows(const TableBody& body, RowFate fate) {
  const std::vector<int> rows = body.rows(fate);
  if (rows.empty()) return;
  const auto numbered = [&](int row) {
    return std::to_string(row + 1) + " (\"" + opening_of(body.grid, body.outline.first + row) +
           "\")";
  };
  note(std::string("table.note.rows.") + kRowFates[static_cast<int>(fate)],
       {{"rows", count(rows)}, {"which", listed(rows, 6, numbered)}});
}

void TableAccount::note_cell(const char* key, Record values, const TableBody& body, int row, int j,
                             const FileColumn& column) {
  values.merge({{"row", row + 1}, {"column", column.title}, {"cell", excerpt(body.cell(row, j))}});
  note(key, std::move(values));
}

Record describe_column(const TableBody& body, int j, const FileColumn& column) {
  std::string sample;
  std::vector<std::string_view> taken;
  for (int row = 0; row < count(body.fates) && count(taken) < 4; ++row) {
    const std::string_view cell = body.cell(row, j);
    const bool repeated =
        column.kind == Column::Kind::category && std::ranges::count(taken, cell) > 0;
    if (body.fates[row] != RowFate::used || cell.empty() || repeated) continue;
    sample += (taken.empty() ? "" : "  ·  ") + excerpt(cell);
    taken.push_back(cell);
  }
  const Heading& heading = body.outline.headings[j];
  std::string written = body.outline.header_rows() > 0 ? heading.title : column.title;
  if (!heading.unit.empty() && !written.ends_with(' ' + heading.unit) && !written.ends_with(')'))
    written += " (" + heading.unit + ')';
  return {{"title", column.title},
          {"heading", written},
          {"kind", kColumnKindNames[static_cast<int>(column.kind)]},
          {"unit", column.unit},
          {"role", kColumnRoles[static_cast<int>(column.role)]},
          {"reason", column.role == ColumnRole::ignored ? column.reason : ""},
          {"sample", sample}};
}

}  // namespace cp
