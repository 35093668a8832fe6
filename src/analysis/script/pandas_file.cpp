#include "analysis/script/pandas_file.hpp"

#include <algorithm>

#include "analysis/script/python_layout.hpp"
#include "data/reading/cells/dates.hpp"

namespace cp::inline analysis {
namespace {

/// Python's names for the Encoding Standard's, where they differ or mean less.
constexpr std::pair<std::string_view, const char*> kCodecs[] = {
    {"euc-kr", "cp949"},       {"shift_jis", "cp932"},        {"gbk", "gb18030"},
    {"big5", "big5hkscs"},     {"windows-874", "cp874"},      {"utf-16le", "utf-16"},
    {"utf-16be", "utf-16"},    {"iso-8859-8-i", "iso8859-8"}, {"x-mac-cyrillic", "mac-cyrillic"},
    {"macintosh", "mac-roman"}};

}  // namespace

PandasFile::PandasFile(const KeptFile& file, const FileOrigin& origin, const TableBody& body,
                       const std::vector<FileColumn>& columns)
    : file_(file), origin_(origin), body_(body), columns_(columns) {
  for (int i = 0; i + 1 < count(origin.jumps); i += 2) {
    jump_lines_.push_back(std::max(origin.jumps[i], 0));
    jump_rows_.push_back(std::max(origin.jumps[i + 1], 0));
  }
  headed_ = has_plain_header();
  start_ = headed_ ? row_in_file(body.outline.top) + 1 : row_in_file(body.outline.first);
}

int PandasFile::row_in_file(int line) const {
  const auto at = std::ranges::upper_bound(jump_lines_, line) - jump_lines_.begin() - 1;
  return at < 0 ? line : jump_rows_[at] + line - jump_lines_[at];
}

bool PandasFile::has_plain_header() const {
  const TableOutline& outline = body_.outline;
  // NumPy's "#" before a header is no cell to us.
  if (outline.header_rows() != 1 || !origin_.merges.empty() || file_.separator == " ") return false;
  for (int j = 0; j < count(columns_); ++j) {
    if (columns_[j].role != ColumnRole::feature) continue;
    const std::string_view cell = body_.grid.padded_cell(outline.top, j);
    // A workbook's title that is a number or a date stays one in pandas.
    const bool typed =
        origin_.format == "excel" &&
        (read_number(cell).is_number() || is_date_text(cell) || cell == "TRUE" || cell == "FALSE");
    if (cell != columns_[j].title || typed) return false;
  }
  return true;
}

bool PandasFile::is_readable() const {
  if (is_json()) return headed_ && body_.outline.top == 0;
  return origin_.format == "csv" || origin_.format == "excel";
}

std::string PandasFile::packages() const {
  if (origin_.format != "excel") return "pandas";
  const std::string& name = file_.name;
  if (name.ends_with(".xls")) return "pandas xlrd";
  if (name.ends_with(".ods")) return "pandas odfpy";
  return name.ends_with(".xlsb") ? "pandas pyxlsb" : "pandas openpyxl";
}

std::string PandasFile::encoding() const {
  for (const auto& [name, codec] : kCodecs) {
    if (name == origin_.encoding) return codec;
  }
  return origin_.encoding;
}

std::vector<std::string> PandasFile::layout_arguments() const {
  const TableOutline& outline = body_.outline;
  std::vector<std::string> arguments;
  if (const int above = headed_ ? start_ - 1 : start_; above > 0)
    arguments.push_back("skiprows=" + std::to_string(above));
  if (outline.end < body_.grid.lines())
    arguments.push_back("nrows=" + std::to_string(index_of(outline.rows() - 1) + 1));
  int width = headed_ ? body_.grid.width(outline.top) : 0;
  if (!headed_) {
    for (int line = outline.first; line < outline.end; ++line)
      width = std::max(width, std::min(body_.grid.width(line), outline.columns()));
    std::vector<std::string> titles(width);
    for (int j = 0; j < width; ++j) titles[j] = python_text(columns_[j].title);
    arguments.emplace_back("header=None");
    arguments.push_back("names=" + python_list(titles, 1));
  }
  const bool csv = origin_.format == "csv";
  if (!headed_ || origin_.widest > width) {
    arguments.push_back("usecols=range(" + std::to_string(width) + ')');
    if (csv) arguments.emplace_back("index_col=False");
  }
  if (csv && !jump_lines_.empty() && jump_rows_.back() > start_)
    arguments.emplace_back("skip_blank_lines=False");
  return arguments;
}

std::string PandasFile::reading(bool keep_words) const {
  const std::string name = python_text(file_.name);
  const std::string codec = encoding();
  if (is_json()) {
    return "with open(" + name +
           ", encoding=" + python_text(codec == "utf-8" ? "utf-8-sig" : codec) +
           ") as file:\n    table = pd.DataFrame(" +
           (origin_.format == "json" ? "json.load(file)"
                                     : "[json.loads(line) for line in file if line.strip()]") +
           ", dtype=str)\n";
  }
  std::vector<std::string> arguments{name};
  if (origin_.format == "excel") {
    arguments.push_back("sheet_name=" + python_text(origin_.sheet));
  } else {
    const std::string& separator = file_.separator;
    if (separator == " " || separator == "\t") {
      arguments.emplace_back(separator == " " ? R"(sep=r"\s+")" : R"(sep="\t")");
    } else if (separator != ",") {
      arguments.push_back("sep=" + python_text(separator));
    }
    if (codec != "utf-8") arguments.push_back("encoding=" + python_text(codec));
    if (codec != "utf-8" || file_.cells.text().find("\uFFFD") != std::string::npos)
      arguments.emplace_back(R"(encoding_errors="replace")");
  }
  for (std::string& each : layout_arguments()) arguments.push_back(std::move(each));
  arguments.emplace_back("dtype=str");
  if (keep_words) arguments.emplace_back("keep_default_na=False");
  return python_items(origin_.format == "excel" ? "table = pd.read_excel(" : "table = pd.read_csv(",
                      arguments, ")") +
         '\n';
}

std::vector<bool> PandasFile::merged_rows(int j) const {
  std::vector<bool> merged(body_.fates.size());
  const std::vector<int>& merges = origin_.merges;
  std::vector<int> rows;
  for (int at = 0; at + 3 < count(merges); at += 4) {
    const int top = merges[at];
    const int left = merges[at + 1];
    if (j < left || j > merges[at + 3]) continue;
    for (int row = count(rows); row < count(merged); ++row) rows.push_back(start_ + index_of(row));
    for (auto each = std::ranges::lower_bound(rows, top);
         each != rows.end() && *each <= merges[at + 2]; ++each)
      merged[each - rows.begin()] = *each != top || j != left;
  }
  return merged;
}

}  // namespace cp::inline analysis
