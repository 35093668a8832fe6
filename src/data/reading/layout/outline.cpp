#include "data/reading/layout/outline.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "data/reading/cells/dates.hpp"
#include "data/reading/cells/numbers.hpp"

namespace cp {
namespace {

constexpr int kSampleLines = 200;

struct Tally {
  int numbers = 0;
  int texts = 0;

  void add(std::string_view cell) {
    const Spelling spelling = read_number(cell).spelling;
    if (spelling == Spelling::missing) return;
    const bool numeric =
        spelling != Spelling::text || read_hours(cell) || !read_vector(cell).empty();
    ++(numeric ? numbers : texts);
  }
};

bool rises_evenly(const std::vector<double>& values) {
  for (int j = 1; j < count(values); ++j) {
    const double step = values[1] - values[0];
    if (step <= 0 || std::abs(values[j] - values[j - 1] - step) > step / 1000) return false;
  }
  return values.size() > 1;
}

class OutlineFinder {
 public:
  OutlineFinder(const CellGrid& grid, const ReadingOptions& options)
      : grid_(grid),
        options_(options),
        start_(options.skip.value_or(0)),
        end_(std::min(grid.lines(), start_ + kSampleLines)) {
    find_width();
    find_numeric_columns();
  }

  TableOutline find() const {
    TableOutline outline = guess_header();
    if (options_.skip || options_.bare) {
      if (outline.header_rows() == 0) outline.first = start_;
      outline.top = start_;
    }
    if (const Value& header = options_.header; !header.is_none()) {
      const int guessed = options_.bare ? 1 : std::max(outline.header_rows(), 1);
      const int rows = header.is_number() || !header.flag() ? header.integer() : guessed;
      outline.first = std::min(outline.top + rows, grid_.lines());
      outline.numbered = false;
    }
    int columns = width_;
    for (int line = outline.top; line < outline.first; ++line)
      columns = std::max(columns, grid_.width(line));
    outline.headings = join_header(grid_, outline.top, outline.first, columns);
    if (lacks_corner(outline)) std::ranges::rotate(outline.headings, outline.headings.end() - 1);
    outline.end = grid_.lines();
    while (!options_.bare && outline.rows() > 1 && is_footnote(outline.end - 1, columns))
      --outline.end;
    return outline;
  }

 private:
  struct NumericColumn {
    int index = 0;
    std::string_view suffix;
  };

  /// The commonest number of cells in a line; of equals, the largest.
  void find_width() {
    std::map<int, int> lines;
    for (int line = start_; line < end_; ++line) ++lines[grid_.width(line)];
    int most = 0;
    for (const auto& [width, same] : lines) {
      if (same >= most) most = same, width_ = width;
    }
  }

  /// Those that are mostly numbers in the later lines of the sample.
  void find_numeric_columns() {
    const int middle = (start_ + end_) / 2;
    for (int j = 0; j < width_; ++j) {
      const std::string_view suffix = grid_.usual_suffix(j, middle);
      Tally tally;
      for (int line = middle; line < end_; ++line) {
        if (grid_.width(line) >= width_) tally.add(without_suffix(grid_.cell(line, j), suffix));
      }
      if (tally.numbers > 0 && tally.numbers >= tally.texts) numeric_.push_back({j, suffix});
    }
  }

  Tally tally_line(int line) const {
    Tally tally;
    for (int j = 0; j < grid_.width(line); ++j) tally.add(grid_.cell(line, j));
    return tally;
  }

  Tally tally_numeric(int line) const {
    Tally tally;
    for (const auto& [j, suffix] : numeric_) tally.add(without_suffix(grid_.cell(line, j), suffix));
    return tally;
  }

  bool is_data(int line) const {
    const Tally tally = tally_numeric(line);
    return tally.numbers > tally.texts;
  }

  /// Whether it has words, and no number, where numbers belong.
  bool is_wordy(int line) const {
    const Tally tally = line < end_ ? tally_numeric(line) : Tally();
    return tally.texts > 0 && tally.numbers == 0;
  }

  /// Its cells that say something new, less units in brackets.
  int names_in(int line) const {
    int names = 0;
    for (int j = 0; j < grid_.width(line); ++j) {
      const std::string_view cell = grid_.cell(line, j);
      if (!cell.empty() && cell[0] != '(' && cell[0] != '[' && cell != grid_.cell(line, j - 1))
        ++names;
    }
    return names;
  }

  bool is_title(int line) const {
    return (grid_.width(line) == 1 && width_ > 1) || 2 * grid_.width(line) < width_ ||
           (names_in(line) <= 1 && width_ > 2);
  }

  std::vector<double> numbers_in(int line) const {
    std::vector<double> numbers;
    for (const NumericColumn& column : numeric_) {
      const CellNumber number = read_number(grid_.cell(line, column.index));
      if (number.is_number()) numbers.push_back(number.value);
    }
    return numbers;
  }

  /// Whether it has years or months over columns that hold other numbers.
  bool has_periods(int line) const {
    const auto periods = [&](int each) {
      const std::vector<double> numbers = numbers_in(each);
      return !numbers.empty() && std::ranges::all_of(numbers, is_period);
    };
    return line + 1 < end_ && numbers_in(line).size() > 1 && periods(line) && !periods(line + 1) &&
           !periods(end_ - 1);
  }

  /// Whether a line of numbers names its columns: by years, by even steps such as wavelengths, or
  /// 0, 1, 2 as pandas does.
  bool counts_columns(int line) const {
    const std::vector<double> own = numbers_in(line);
    if (has_periods(line)) {
      return std::ranges::is_sorted(own) ||
             (own.size() > 2 && std::ranges::is_sorted(own, std::greater()));
    }
    if (line + 1 == end_ || !rises_evenly(own)) return false;
    const std::vector<double> next = numbers_in(line + 1);
    if (own.size() > 4 && !rises_evenly(next) && !rises_evenly(numbers_in(end_ - 1))) return true;
    if (own[0] != 0 || own[1] != 1) return false;
    if (grid_.cell(line, 0).empty()) return true;
    // pandas writes every float with a point, and the header with none.
    const auto has_point = [&](int each, int j) {
      return grid_.cell(each, j).find_first_of(".,") != std::string_view::npos;
    };
    const bool floats = std::ranges::any_of(numeric_, [&](const NumericColumn& column) {
      for (int each = line + 1; each < end_; ++each) {
        if (!has_point(each, column.index) && !grid_.cell(each, column.index).empty()) return false;
      }
      return !has_point(line, column.index);
    });
    return floats || (own.size() > 2 && !next.empty() && std::ranges::min(next) > 5 * own.back());
  }

  /// A line such as "Year,2024" above the header is no data, and nor are years above its names.
  bool is_above_header(int line) const {
    if (has_periods(line) && is_wordy(line + 1)) return true;
    for (int next = line + 1; next < std::min(end_ - 1, line + 10); ++next) {
      if (2 * names_in(next) >= width_ && names_in(next) > names_in(line) + 1 && !is_data(next))
        return true;
    }
    return false;
  }

  /// Whether it leaves a column of numbers without a name of its own. An index needs none.
  bool leaves_unnamed(int line) const {
    std::set<std::string_view> names;
    return std::ranges::any_of(numeric_, [&](const NumericColumn& column) {
      const std::string_view cell = grid_.cell(line, column.index);
      return cell.empty() ? column.index > 0 : !names.insert(cell).second;
    });
  }

  /// Whether the line and the one below are rows of one header.
  bool stacks(int line) const {
    if (holds_units(grid_, line + 1) && !is_title(line) && !is_data(line)) return true;
    if (grid_.width(line) + 1 < width_ || !leaves_unnamed(line)) {
      const std::string_view corner = grid_.cell(line + 1, 0);
      const bool stub =
          corner.empty() || corner == grid_.cell(line, 0) || grid_.cell(line, 0).empty();
      return grid_.width(line) >= width_ && !is_title(line) && (stub || leaves_unnamed(line + 1));
    }
    // What is left has groups, unless it is a title, or a key and its value, from the first cell
    // on.
    const std::string_view corner = grid_.cell(line, 0);
    if (names_in(line) <= 1) {
      // A remark such as "(unit: t)" stands at the right edge.
      const std::string_view last = grid_.cell(line, width_ - 1);
      return corner.empty() && names_in(line) == 1 && last.find(':') == std::string_view::npos &&
             (last.empty() || last == grid_.cell(line, width_ - 2));
    }
    for (int j = 2; j < width_; ++j) {
      if (!grid_.cell(line, j).empty()) return true;
    }
    return corner.empty() || grid_.cell(line + 1, 0).empty() || corner == grid_.cell(line + 1, 0);
  }

  /// Whether a line under the header's first has nothing of its own in the columns of text.
  bool names_no_row(int line) const {
    for (int j = 0; j < width_; ++j) {
      const std::string_view cell = grid_.cell(line, j);
      if (!cell.empty() && cell != grid_.cell(line - 1, j) &&
          std::ranges::count(numeric_, j, &NumericColumn::index) == 0)
        return false;
    }
    return true;
  }

  /// The line above `data` that names the most columns, or -1. Of equals it is the last, but the
  /// first of neighbours where these cannot be a key and its value, or the words of a title.
  int fullest_line(int data) const {
    int fullest = -1;
    int best = 0;
    for (int line = start_; line < data; ++line) {
      const Tally tally = tally_line(line);
      const int names = std::min(names_in(line), tally.texts);
      const bool second = line == fullest + 1 && width_ > 2 && options_.separator != ' ';
      if (!is_title(line) && names > 0 && (names > best || (names == best && !second)))
        fullest = line, best = names;
    }
    return fullest;
  }

  TableOutline guess_header() const {
    int data = start_;
    while (data < end_ && (!is_data(data) || is_above_header(data))) ++data;
    if (data == end_) data = start_ + 1;
    int head = fullest_line(data);
    const bool numbered = data < end_ && (head < 0 || leaves_unnamed(head)) &&
                          (head < 0 ? counts_columns(data) : has_periods(data));
    if (numbered) head = data++;
    if (head < 0) return {.top = data, .first = data};
    TableOutline outline{.top = head, .first = head + 1, .numbered = numbered};
    while (outline.top > start_ && stacks(outline.top - 1)) --outline.top;
    while (is_wordy(outline.first) && (stacks(outline.first - 1) || names_no_row(outline.first)))
      ++outline.first;
    return outline;
  }

  /// R writes no title over its row names.
  bool lacks_corner(const TableOutline& outline) const {
    if (outline.header_rows() != 1 || outline.first >= end_ ||
        grid_.width(outline.top) + 1 != width_)
      return false;
    const CellNumber corner = read_number(grid_.cell(outline.first, 0));
    return !grid_.cell(outline.first, width_ - 1).empty() &&
           (!corner.is_number() || corner.value == 1 || corner.value == 0);
  }

  bool is_footnote(int line, int columns) const {
    int j = 0;
    while (j + 1 < grid_.width(line) && grid_.cell(line, j).empty()) ++j;
    const std::string_view cell = grid_.cell(line, j);
    const Tally tally = tally_line(line);
    return tally.numbers == 0 && tally.texts > 0 && tally_numeric(line).numbers == 0 &&
           (grid_.width(line) < columns || cell.find_first_of(":*#") != std::string_view::npos ||
            cell.size() > 30);
  }

  const CellGrid& grid_;
  const ReadingOptions& options_;
  /// The sample's lines.
  int start_;
  int end_;
  int width_ = 0;
  std::vector<NumericColumn> numeric_;
};

}  // namespace

TableOutline find_outline(const CellGrid& grid, const ReadingOptions& options) {
  return OutlineFinder(grid, options).find();
}

}  // namespace cp
