#include "data/reading/grid.hpp"

#include <algorithm>
#include <cmath>

#include "data/reading/numbers.hpp"

namespace cp {
namespace {

constexpr int kSampleLines = 200;
constexpr std::string_view kTotals =
    "|total|totals|total:|grand total|sum|mean|average|summe|gesamt|합계|총계|총합|총합계|계|평균|";

/// The commonest number of cells in a line; of equals, the largest.
int usual_width(const CellGrid& grid, int lines) {
  int usual = 0;
  int most = 0;
  for (int line = 0; line < lines; ++line) {
    int same = 0;
    for (int other = 0; other < lines; ++other)
      same += grid.width(other) == grid.width(line) ? 1 : 0;
    if (std::pair(same, grid.width(line)) > std::pair(most, usual))
      most = same, usual = grid.width(line);
  }
  return usual;
}

struct Tally {
  int numbers = 0;
  int texts = 0;

  void add(std::string_view cell) {
    const CellNumber number = read_number(cell);
    numbers += number.is_number() ? 1 : 0;
    texts += number.spelling == Spelling::text ? 1 : 0;
  }
};

Tally tally_line(const CellGrid& grid, int line) {
  Tally tally;
  for (int j = 0; j < grid.width(line); ++j) tally.add(grid.cell(line, j));
  return tally;
}

/// The columns that are mostly numbers in the later lines of the sample.
std::vector<int> numeric_columns(const CellGrid& grid, int lines, int width) {
  std::vector<int> numeric;
  for (int j = 0; j < width; ++j) {
    Tally tally;
    for (int line = lines / 2; line < lines; ++line) {
      if (grid.width(line) >= width) tally.add(grid.cell(line, j));
    }
    if (tally.numbers > 0 && tally.numbers >= tally.texts) numeric.push_back(j);
  }
  return numeric;
}

/// How like a header a line is: its different cells, less units in brackets.
int header_score(const CellGrid& grid, int line) {
  int score = 0;
  for (int j = 0; j < grid.width(line); ++j) {
    const std::string_view cell = grid.cell(line, j);
    if (!cell.empty() && cell[0] != '(' && cell[0] != '[' &&
        (j == 0 || cell != grid.cell(line, j - 1)))
      ++score;
  }
  return score;
}

/// Whether a line of numbers names its columns: by years, or 0, 1, 2 as pandas does.
bool counts_columns(const CellGrid& grid, int line, const std::vector<int>& numeric) {
  const bool corner = grid.cell(line, 0).empty();
  std::vector<double> own;
  bool fractions_below = false;
  bool years_below = true;
  const auto is_year = [](double x) { return x >= 1900 && x <= 2100 && x == std::floor(x); };
  for (const int j : numeric) {
    const CellNumber number = read_number(grid.cell(line, j));
    if (j == 0 && !number.is_number()) continue;
    if (number.spelling != Spelling::plain || line + 1 == grid.lines()) return false;
    own.push_back(number.value);
    const CellNumber below = read_number(grid.cell(line + 1, j));
    fractions_below = fractions_below || below.spelling > Spelling::plain;
    years_below = years_below && is_year(below.value);
  }
  if (own.size() < 2) return false;
  bool counting = own[0] == 0;
  bool years = is_year(own[0]) && !years_below;
  for (int j = 1; j < count(own); ++j) {
    counting = counting && own[j] == j;
    years = years && is_year(own[j]) && own[j] > own[j - 1];
  }
  return years || (counting && (corner || (fractions_below && own.size() > 2)));
}

/// A line of totals, or a note under the table.
bool is_footer(const CellGrid& grid, int line, int width) {
  int j = 0;
  while (j + 1 < grid.width(line) && grid.cell(line, j).empty()) ++j;
  const std::string_view cell = grid.cell(line, j);
  if (is_among(cell, kTotals) || is_subtotal(grid, line)) return true;
  const Tally tally = tally_line(grid, line);
  return tally.numbers == 0 && tally.texts > 0 &&
         (grid.width(line) < width || cell.find_first_of(":*#") != std::string_view::npos ||
          cell.size() > 30);
}

}  // namespace

CellGrid::CellGrid(std::string_view text) : text_(text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\t' && text[at] != '\n') continue;
    starts_.push_back(static_cast<std::uint32_t>(at + 1));
    if (text[at] == '\n') first_cells_.push_back(count(starts_) - 1);
  }
}

std::string_view CellGrid::cell(int line, int column) const {
  if (column < 0 || column >= width(line)) return {};
  const int at = first_cells_[line] + column;
  return trimmed_cell(text_.substr(starts_[at], starts_[at + 1] - starts_[at] - 1));
}

bool TableOutline::overflows(const CellGrid& grid, int line) const {
  for (int j = columns(); j < grid.width(line); ++j) {
    if (!grid.cell(line, j).empty()) return true;
  }
  return false;
}

bool is_subtotal(const CellGrid& grid, int line) {
  constexpr std::string_view kWords = "|total|subtotal|sub-total|소계|합계|총계|총합계|요약|";
  bool gaps = false;
  for (int j = 0; j < grid.width(line) && !gaps; ++j) gaps = grid.cell(line, j).empty();
  bool named = false;
  for (int j = 0; j < grid.width(line) && gaps && !named; ++j) {
    const std::string_view cell = grid.cell(line, j);
    named = is_among(cell.substr(cell.rfind(' ') + 1), kWords);
  }
  return named && tally_line(grid, line).texts == 1;
}

std::string cell_text(std::string_view cell) {
  std::string text(cell);
  std::ranges::replace_if(text, [](char c) { return c == '\x1E' || c == '\x1F'; }, ' ');
  return text;
}

TableOutline find_outline(const CellGrid& grid, std::optional<bool> header) {
  const int lines = std::min(grid.lines(), kSampleLines);
  int width = usual_width(grid, lines);
  const std::vector<int> numeric = numeric_columns(grid, lines, width);
  const auto is_data = [&](int line) {
    Tally tally;
    for (const int j : numeric) tally.add(grid.cell(line, j));
    return tally.numbers > tally.texts;
  };
  const auto heads = [&](int line) {
    return 2 * header_score(grid, line) >= width && !is_data(line);
  };

  // A line such as "Year,2024" above the header is no data.
  int data = 0;
  const auto is_preamble = [&](int line) {
    for (int next = line + 1; next < std::min(lines - 1, line + 10); ++next) {
      if (heads(next) && header_score(grid, next) > header_score(grid, line) + 1) return true;
    }
    return false;
  };
  while (data < lines && (!is_data(data) || is_preamble(data))) ++data;
  if (data == lines) data = 1;

  int head = -1;
  int best = 0;
  for (int line = 0; line < data; ++line) {
    const Tally tally = tally_line(grid, line);
    const int cells = header_score(grid, line);
    const bool title = (grid.width(line) == 1 && width > 1) || 2 * grid.width(line) < width ||
                       (cells == 1 && width > 2);
    // A row with a slip in it is no match for a header without numbers.
    if (!title && tally.texts > 0 && cells > 0 && cells - tally.numbers >= best)
      head = line, best = cells - tally.numbers;
  }
  if (head < 0 && data < lines && (header == true || counts_columns(grid, data, numeric)))
    head = data;
  TableOutline outline{.has_header = head >= 0 && header != false, .end = grid.lines()};
  outline.first = outline.has_header ? head + 1 : head >= 0 ? head : data;

  // R writes no title over its row names.
  int shift = 0;
  if (outline.has_header && outline.first < lines && grid.width(head) + 1 == width) {
    const CellNumber corner = read_number(grid.cell(outline.first, 0));
    if (!grid.cell(outline.first, width - 1).empty() &&
        (!corner.is_number() || corner.value == 1 || corner.value == 0))
      shift = 1;
  }
  if (outline.has_header) width = std::max(width, grid.width(head));
  for (int j = 0; j < width; ++j)
    outline.titles.push_back(outline.has_header ? cell_text(grid.cell(head, j - shift)) : "");
  while (outline.end > outline.first + 1 && is_footer(grid, outline.end - 1, width)) --outline.end;
  return outline;
}

}  // namespace cp
