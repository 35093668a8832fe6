#include "data/reading/cells/grid.hpp"

#include <algorithm>
#include <map>

#include "data/reading/cells/numbers.hpp"

namespace cp {

CellGrid::CellGrid(std::string_view text) : text_(text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\t' && text[at] != '\n') continue;
    starts_.push_back(static_cast<std::uint32_t>(at + 1));
    if (text[at] == '\n') first_cells_.push_back(count(starts_) - 1);
  }
}

std::string_view CellGrid::padded_cell(int line, int column) const {
  if (column < 0 || column >= width(line)) return {};
  const int at = first_cells_[line] + column;
  return text_.substr(starts_[at], starts_[at + 1] - starts_[at] - 1);
}

std::string_view CellGrid::cell(int line, int column) const {
  return trimmed_cell(padded_cell(line, column));
}

bool CellGrid::overflows(int line, int columns) const {
  for (int j = columns; j < width(line); ++j) {
    if (!cell(line, j).empty()) return true;
  }
  return false;
}

std::string_view CellGrid::usual_suffix(int column, int first) const {
  constexpr int kSampleLines = 100;
  std::map<std::string_view, int> uses;
  int filled = 0;
  for (int line = first; line < std::min(lines(), first + kSampleLines); ++line) {
    const std::string_view text = cell(line, column);
    const Spelling spelling = read_number(text).spelling;
    if (spelling != Spelling::missing) ++filled;
    if (spelling == Spelling::text) ++uses[suffix_of(text)];
  }
  for (const auto& [suffix, cells] : uses) {
    if (2 * cells > filled) return suffix;
  }
  return {};
}

}  // namespace cp
