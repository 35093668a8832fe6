#include "data/reading/layout/header.hpp"

#include <set>

#include "data/reading/cells/numbers.hpp"
#include "data/reading/cells/words.hpp"

namespace cp {
namespace {

/// A unit that is not here joins the title instead, so the list need not be whole.
constexpr std::string_view kUnits =
    "|mm|cm|m|km|in|ft|mi|nm|µm|um|m2|km2|m3|m²|km²|m³|ha|ml|l|mg|g|kg|t|lb|lbs|oz|ms|s|sec|min|h|"
    "hr|hours|days|months|years|yr|deg|degc|degf|rad|k|pa|hpa|kpa|bar|psi|w|kw|kwh|v|mv|ma|hz|db|"
    "kcal|mph|rpm|ppm|ppb|percent|usd|eur|gbp|krw|jpy|$|€|£|₩|"
    "명|천명|원|천원|만원|백만원|억원|개|건|세|점|人|円|";

std::string_view unbracketed(std::string_view cell) {
  const bool bracketed = (cell.starts_with('(') && cell.ends_with(')')) ||
                         (cell.starts_with('[') && cell.ends_with(']'));
  return bracketed ? trimmed_cell(cell.substr(1, cell.size() - 2)) : cell;
}

bool is_unit(std::string_view cell) {
  return is_among(cell.substr(0, cell.find('/')), kUnits) || cell.starts_with('%') ||
         cell.starts_with("°");
}

}  // namespace

bool holds_units(const CellGrid& grid, int line) {
  int units = 0;
  int others = 0;
  for (int j = 0; j < grid.width(line); ++j) {
    const std::string_view cell = grid.cell(line, j);
    const bool stub = line > 0 && cell == grid.cell(line - 1, j);
    if (stub || read_number(cell).spelling == Spelling::missing) continue;
    ++(is_unit(cell) || unbracketed(cell) != cell ? units : others);
  }
  return units > others;
}

std::string_view unit_in_title(std::string_view title) {
  const std::size_t bracket = title.find_last_of("([");
  if (bracket == std::string_view::npos) return {};
  const std::string_view unit = unbracketed(title.substr(bracket));
  return is_unit(unit) ? unit : std::string_view();
}

std::vector<Heading> join_header(const CellGrid& grid, int top, int end, int columns) {
  const bool has_units = end - top > 1 && holds_units(grid, end - 1);
  const int last = has_units ? end - 2 : end - 1;
  std::vector<Heading> headings(columns);
  std::vector<std::string_view> above(columns);
  // Where a group of an upper line begins, no span of a lower line runs on.
  std::vector<bool> begins_group(columns);
  for (int line = top; line <= last; ++line) {
    std::string_view span;
    for (int j = 0; j < columns; ++j) {
      std::string_view part = grid.cell(line, j);
      if (part.size() > 2 && part.starts_with('\'') && part.ends_with('\''))
        part = part.substr(1, part.size() - 2);
      const std::string_view below = grid.cell(last, j);
      if (part.empty() && !begins_group[j] && !below.empty()) part = span;
      begins_group[j] = begins_group[j] || part != span;
      // A title with nothing of its own below is one column's, and no group's.
      span = below.empty() || below == part ? std::string_view() : part;
      // pandas writes this in the empty cells of a header of several rows.
      if (part.empty() || part == above[j] || (top < last && part.starts_with("Unnamed: ")))
        continue;
      headings[j].title += (above[j].empty() ? "" : " ") + cell_text(part);
      above[j] = part;
    }
  }
  std::set<std::string> titles;
  for (const Heading& heading : headings) titles.insert(heading.title);
  for (int j = 0; has_units && j < columns; ++j) {
    const std::string_view cell = grid.cell(end - 1, j);
    if (cell == above[j] || read_number(cell).spelling == Spelling::missing) continue;
    headings[j].unit = cell_text(unbracketed(cell));
    // Such as a count and its share under one title.
    if (count(titles) == columns && !headings[j].title.empty()) continue;
    const bool spanned = headings[j].title.empty() && j > 0;
    if (spanned) above[j] = above[j - 1];
    const std::string title = spanned ? cell_text(above[j]) : headings[j].title;
    headings[j].title = title + (title.empty() ? "" : " ") + cell_text(cell);
  }
  return headings;
}

}  // namespace cp
