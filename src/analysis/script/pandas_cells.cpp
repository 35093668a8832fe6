#include "analysis/script/pandas_cells.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "analysis/script/python_layout.hpp"
#include "data/reading/cells/words.hpp"

namespace cp::inline analysis {
namespace {

using Text = std::string_view;

/// The rows that pandas is given, and that `agrees` does not vouch for.
template <class Test>
std::vector<int> misread_rows(const PandasFile& file, const TableBody& body, int j,
                              const Test& agrees) {
  const std::vector<bool> merged = file.merged_rows(j);
  std::vector<int> rows;
  for (int row = 0; row < count(body.fates); ++row) {
    if (!reaches_pandas(body.fates[row])) continue;
    if (merged[row] || !agrees(row, body.grid.padded_cell(body.outline.first + row, j)))
      rows.push_back(row);
  }
  return rows;
}

Text without_spaces(Text text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

/// What `pd.to_numeric` makes of a text. Infinity stands for any answer that is not certain.
double to_numeric(Text text) {
  text = without_spaces(text);
  if (text.find_first_of("\x1E\x1F") != Text::npos) return INFINITY;
  Text rest = text;
  const auto take = [&](Text signs, std::size_t most) {
    const std::size_t length = std::min({rest.find_first_not_of(signs), rest.size(), most});
    rest.remove_prefix(length);
    return length;
  };
  constexpr Text kDigits = "0123456789";
  take("+-", 1);
  if (is_among(rest, "|inf|infinity|")) return INFINITY;
  std::size_t digits = take(kDigits, Text::npos);
  if (take(".", 1) > 0) digits += take(kDigits, Text::npos);
  if (digits > 0 && take("eE", 1) > 0) {
    take("+-", 1);
    if (take(kDigits, Text::npos) == 0) return INFINITY;
  }
  if (digits == 0 || !rest.empty()) return NAN;
  const CellNumber number = read_number(text);
  // Past 17 digits, pandas drops them, and zeros in front count.
  const bool cut = digits > 17 && std::abs(number.value) < 1e-4;
  return number.is_number() && !cut ? number.value : INFINITY;
}

/// What `kAmountsFunction` makes of a cell.
double to_amount(Text cell, char decimal) {
  std::string kept;
  for (Text rest = cell; !rest.empty(); rest.remove_prefix(1)) {
    if (rest[0] == '(' || rest[0] == '-' || rest.starts_with("−") || rest.starts_with("–")) {
      kept += '-';
    } else if (is_digit(rest[0]) || rest[0] == decimal) {
      kept += rest[0] == decimal ? '.' : rest[0];
    }
  }
  return to_numeric(kept) / (cell.find('%') == Text::npos ? 1 : 100);
}

bool same_value(double theirs, const FileColumn& column, int row) {
  const double ours = column.values[row];
  if (std::isnan(theirs) || std::ranges::count(column.missing_codes, theirs) > 0)
    return std::isnan(ours);
  return std::abs(theirs - ours) <= 1e-14 * std::abs(ours);
}

/// pandas has one word for all of ISO 8601, which a workbook's dates come in too.
std::string pandas_format(std::string format) {
  constexpr Text kFull = "%Y-%m-%d %H:%M:%S.%f";
  constexpr std::size_t kDay = 8;
  std::string plain = format;
  if (plain.ends_with("%z")) plain.resize(plain.size() - 2);
  if (plain.ends_with('Z')) plain.pop_back();
  std::ranges::replace(plain, 'T', ' ');
  return plain.size() >= kDay && kFull.starts_with(plain) ? "ISO8601" : std::move(format);
}

std::string cells_of(const FileColumn& column) {
  return "table[" + python_text(column.title) + ']';
}

}  // namespace

const char* const kAmountsFunction =
    R"py(def amounts(cells, decimal):  # Such as "$1,200", "(3)", "12%" and "170 cm".
    text = cells.str.replace("[(−–]", "-", regex=True).str.replace(f"[^0-9{decimal}-]", "", regex=True)
    numbers = pd.to_numeric(text.str.replace(",", "."), errors="coerce")
    return numbers / np.where(cells.str.contains("%"), 100, 1)

)py";

const char* const kYearsFunction = R"py(def years(cells, format):  # 2024.5 is the middle of 2024.
    dates = pd.to_datetime(cells.str.strip(), format=format, errors="coerce", utc=True)
    return 1970 + (dates - pd.Timestamp("1970-01-01", tz="UTC")).dt.total_seconds() / 31556952

)py";

bool reaches_pandas(RowFate fate) {
  return fate == RowFate::used || fate == RowFate::missing || fate == RowFate::wild;
}

CellReading numbers_in_pandas(const PandasFile& file, const TableBody& body, int j,
                              const FileColumn& column) {
  CellReading plain{R"(pd.to_numeric, errors="coerce")",
                    misread_rows(file, body, j, [&](int row, Text cell) {
                      return same_value(to_numeric(cell), column, row);
                    })};
  if (plain.misread.empty()) return plain;
  CellReading dressed{"amounts, decimal=" + python_text({column.decimal}),
                      misread_rows(file, body, j, [&](int row, Text cell) {
                        // Python would write a typed one with an exponent.
                        const double size = std::abs(column.values[row]);
                        if (file.is_typed() && size > 0 && (size < 1e-4 || size >= 1e16))
                          return false;
                        return same_value(to_amount(cell, column.decimal), column, row);
                      })};
  return dressed.misread.size() < plain.misread.size() ? dressed : plain;
}

CellReading dates_in_pandas(const PandasFile& file, const TableBody& body, int j,
                            const FileColumn& column) {
  constexpr int kMostFormats = 5;
  const auto format_of = [&](Text padded) {
    std::string format;
    read_date(without_spaces(padded), column.order, &format);
    return pandas_format(std::move(format));
  };
  std::map<std::string, int> uses;
  for (int row = 0; row < count(body.fates); ++row) {
    if (!std::isnan(column.seconds[row])) ++uses[format_of(body.cell(row, j))];
  }
  uses.erase("");
  std::set<std::string> chosen;
  std::string code;
  while (!uses.empty() && count(chosen) < kMostFormats) {
    const auto most =
        std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; });
    const std::string call = "years(" + cells_of(column) + ", " + python_text(most->first) + ')';
    code += chosen.empty() ? call : ".fillna(" + call + ')';
    chosen.insert(uses.extract(most).key());
  }
  if (code.empty()) code = "years(" + cells_of(column) + R"(, "ISO8601"))";
  return {code, misread_rows(file, body, j, [&](int row, Text cell) {
            if (std::isnan(column.seconds[row]))
              return read_number(cell).spelling == Spelling::missing;
            const auto date = read_date(without_spaces(cell), column.order);
            return date && date->seconds == column.seconds[row] && chosen.contains(format_of(cell));
          })};
}

CellReading categories_in_pandas(const PandasFile& file, const TableBody& body, int j,
                                 const FileColumn& column, const Categories& categories) {
  std::set<Text> gaps{""};
  bool padded = false;
  std::vector<int> misread = misread_rows(file, body, j, [&](int row, Text cell) {
    const Text stripped = without_spaces(cell);
    const int code = categories.codes[row];
    padded = padded || stripped != cell;
    if (code < 0) gaps.insert(body.cell(row, j));
    return stripped == (code < 0 ? body.cell(row, j) : Text(categories.values[code]));
  });
  std::vector<std::string> words;
  words.reserve(gaps.size());
  for (const Text gap : gaps) words.push_back(python_text(std::string(gap)));
  return {cells_of(column) + (padded ? ".str.strip()" : "") + ".replace(" +
              (count(words) > 1 ? python_list(words) : words[0]) + ", np.nan)",
          std::move(misread)};
}

}  // namespace cp::inline analysis
