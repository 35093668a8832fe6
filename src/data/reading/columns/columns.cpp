#include "data/reading/columns/columns.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "data/reading/cells/words.hpp"

namespace cp {
namespace {

constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();
/// Beside "1.2k", a bare "900" is in another unit.
constexpr std::string_view kMultiples = "|k|m|b|bn|mn|천|만|억|万|億|";

/// Months, hours and the like are padded to two digits, and are quantities.
bool is_code(std::string_view cell) {
  return (cell.size() > 15 || (cell.size() > 3 && cell[0] == '0')) &&
         std::ranges::all_of(cell, is_digit);
}

/// Reads one column's cells, and counts how they are spelt.
struct ColumnScan {
  std::string_view suffix;
  std::string_view currency;
  std::array<int, 7> spellings{};
  int codes = 0;

  int cells(Spelling spelling) const { return spellings[static_cast<int>(spelling)]; }
  int commas_over_points() const { return cells(Spelling::comma) - cells(Spelling::point); }

  CellNumber read(std::string_view cell, char decimal) const {
    if (suffix.empty()) return read_number(cell, decimal);
    const std::string_view digits = without_suffix(cell, suffix);
    const CellNumber number = read_number(digits, decimal);
    if (digits == cell && number.value != 0 && is_among(suffix, kMultiples))
      return {Spelling::text};
    return number;
  }

  void add(std::string_view padded, bool accounts, FileColumn& column) {
    std::string_view cell = trimmed_cell(padded);
    // Excel's accounting format pads its numbers, and writes a dash for 0.
    if (accounts && cell == "-" && padded.starts_with(' ') && padded.ends_with(' ')) {
      cell = "0";
      ++column.dashes;
    }
    const CellNumber number = read(cell, '.');
    codes += is_code(cell) ? 1 : 0;
    ++spellings[static_cast<int>(number.spelling)];
    column.values.push_back(number.is_number() ? number.value : kNoNumber);
    column.numbers += number.is_number() ? 1 : 0;
    column.texts += number.spelling == Spelling::text ? 1 : 0;
    if (number.currency.empty()) return;
    column.mixes_currencies =
        column.mixes_currencies || (!currency.empty() && currency != number.currency);
    currency = number.currency;
  }
};

/// A column's own cells decide, then the other columns', then the habits that go with the
/// separator. Returns whether that is a guess which changes its values.
bool settle_decimal(FileColumn& column, const ColumnScan& scan, int commas_in_file, char separator,
                    bool written) {
  const int own = scan.commas_over_points();
  const bool doubtful_commas = scan.cells(Spelling::doubtful_comma) > 0;
  const bool doubtful_points = scan.cells(Spelling::doubtful_point) > 0;
  const bool typed = separator == 0 && !written;
  if (typed && doubtful_points && own <= 0) return false;
  const int evidence = own != 0 ? own : commas_in_file;
  column.decimal =
      evidence > 0 || (evidence == 0 && separator == ';' && doubtful_commas) ? ',' : '.';
  return evidence == 0 && (doubtful_commas || (doubtful_points && (separator == ';' || written)));
}

void apply_decimal(const TableBody& body, int j, const ColumnScan& scan, bool guessed,
                   FileColumn& column) {
  for (int i = 0; (guessed || column.decimal == ',') && i < count(column.values); ++i) {
    if (std::isnan(column.values[i])) continue;
    const CellNumber number = scan.read(body.cell(i, j), column.decimal);
    if (number.is_number()) column.values[i] = number.value;
    if (guessed && column.doubtful_row < 0 && number.spelling >= Spelling::doubtful_point)
      column.doubtful_row = i;
  }
}

/// Clock times are durations if one of them passes a day, or if they are `known` to be numbers.
void read_durations(const TableBody& body, int j, bool known, FileColumn& column) {
  if (column.texts <= column.numbers) return;
  std::vector<double> hours(column.values.size(), kNoNumber);
  int found = 0;
  int others = 0;
  for (int i = 0; i < count(hours); ++i) {
    const std::string_view cell = body.fates[i] == RowFate::used ? body.cell(i, j) : "";
    if (const auto value = read_hours(cell)) {
      hours[i] = *value;
      known = known || (*value > 24 && std::ranges::count(cell, ':') == 2);
      ++found;
    } else if (read_number(cell).spelling != Spelling::missing && ++others > found + 5) {
      return;
    }
  }
  if (!known || found <= others) return;
  column.values = std::move(hours);
  column.numbers = found;
  column.texts = others;
  column.unit = "h";
}

void make_titles_unique(std::vector<FileColumn>& columns) {
  // The titles in the file are spoken for, even those further on.
  std::map<std::string, int> uses;
  for (const FileColumn& column : columns) uses[column.title] = 0;
  for (int j = 0; j < count(columns); ++j) {
    std::string& title = columns[j].title;
    if (!title.empty() && uses[title]++ == 0) continue;
    const std::string stem = title.empty() ? 'x' + std::to_string(j) : title;
    int repeat = std::max(uses[title] - 1, 1);
    for (title = stem; !uses.try_emplace(title, 1).second;)
      title = stem + '.' + std::to_string(repeat++);
  }
}

std::string unit_of(const Heading& heading, const ColumnScan& scan) {
  if (!scan.suffix.empty()) return cell_text(scan.suffix);
  if (!heading.unit.empty()) return heading.unit;
  return std::string(scan.currency.empty() ? unit_in_title(heading.title) : scan.currency);
}

}  // namespace

std::vector<int> TableBody::rows(RowFate fate) const {
  std::vector<int> found;
  for (int i = 0; i < count(fates); ++i) {
    if (fates[i] == fate) found.push_back(i);
  }
  return found;
}

bool FileColumn::is_numeric() const {
  return numbers > 0 && texts <= std::min(numbers, std::max(5, numbers / 10));
}

bool FileColumn::is_whole() const {
  return std::ranges::none_of(values, [](double x) { return x > std::floor(x); });
}

void FileColumn::forget(int row) {
  numbers -= std::isnan(values[row]) ? 0 : 1;
  values[row] = kNoNumber;
}

std::vector<FileColumn> read_columns(const TableBody& body, const ReadingOptions& options) {
  const TableOutline& outline = body.outline;
  std::vector<FileColumn> columns(outline.columns());
  std::vector<ColumnScan> scans(columns.size());
  for (int j = 0; j < count(columns); ++j) {
    columns[j].title = outline.headings[j].title;
    columns[j].values.reserve(outline.rows());
    scans[j].suffix = body.grid.usual_suffix(j, outline.first);
  }
  make_titles_unique(columns);
  // Between bars, spaces only line the cells up.
  const bool accounts = options.separator != '|';
  for (int i = 0; i < outline.rows(); ++i) {
    const bool used = body.fates[i] == RowFate::used;
    for (int j = 0; j < count(columns); ++j)
      scans[j].add(used ? body.grid.padded_cell(outline.first + i, j) : "", accounts, columns[j]);
  }
  int commas = 0;
  for (int j = 0; j < count(columns); ++j) {
    const bool typed = options.separator == 0 && !options.hint(j).written;
    const int own = scans[j].commas_over_points();
    if (columns[j].numbers >= columns[j].texts) commas += typed ? std::max(own, 0) : own;
  }
  // Where the file itself does not tell, it is written as an earlier one was.
  if (commas == 0 && options.like && (options.separator == ';' || options.separator == '\t'))
    commas =
        static_cast<int>(std::ranges::count(options.like->columns, ',', &ColumnEncoding::decimal));
  for (int j = 0; j < count(columns); ++j) {
    FileColumn& column = columns[j];
    const ColumnHint hint = options.hint(j);
    column.unit = unit_of(outline.headings[j], scans[j]);
    // One among many is a slip, or a wild value.
    column.coded = 50 * scans[j].codes > std::max(column.numbers, 50) &&
                   column.numbers == scans[j].cells(Spelling::plain);
    const bool guessed = settle_decimal(column, scans[j], commas, options.separator, hint.written);
    if (options.decimal != 0) column.decimal = options.decimal;
    apply_decimal(body, j, scans[j], guessed && options.decimal == 0, column);
    const bool chosen =
        (options.like && std::ranges::any_of(options.like->columns,
                                             [&](const ColumnEncoding& each) {
                                               return each.unit == "h" &&
                                                      each.title == column.title;
                                             })) ||
        std::ranges::count(options.kinds, std::pair(column.title, Column::Kind::number)) > 0 ||
        std::ranges::count(options.roles, std::pair(column.title, ColumnRole::feature)) > 0;
    read_durations(body, j, chosen || hint.kind == Column::Kind::number, column);
  }
  return columns;
}

Logarithm logarithm_for(const FileColumn& column) {
  return std::ranges::any_of(column.values, [](double x) { return x <= 0; }) ? Logarithm::shifted
                                                                             : Logarithm::plain;
}

int column_titled(const std::vector<FileColumn>& columns, const std::string& title) {
  const auto column = std::ranges::find(columns, title, &FileColumn::title);
  if (column == columns.end()) refuse_table("table.error.column", {{"column", title}});
  return static_cast<int>(column - columns.begin());
}

}  // namespace cp
