#include "data/reading/columns/date_columns.hpp"

#include <algorithm>
#include <cmath>

#include "data/reading/cells/dates.hpp"

namespace cp {
namespace {

/// 20240310, 202403 or 2024.03.
bool has_packed_dates(const FileColumn& column) {
  bool whole_years = true;
  for (const double value : column.values) {
    if (std::isnan(value)) continue;
    if (!is_period(value) && !is_packed_day(value)) return false;
    whole_years = whole_years && value < 3000 && value == std::floor(value);
  }
  return !whole_years;
}

void guess_order(const TableBody& body, int j, std::optional<DateOrder> usual, FileColumn& column) {
  constexpr int kClearLead = 20;
  constexpr int kEnoughPlain = 2000;
  std::array<int, 3> read{};
  // Cells that need no order, or are no dates.
  int plain = 0;
  int first = -1;
  std::string_view before;
  for (int row = 0; row < count(body.fates) && (first >= 0 || plain < kEnoughPlain); ++row) {
    const std::string_view cell = body.cell(row, j);
    if (body.fates[row] != RowFate::used || cell == before) continue;
    before = cell;
    for (int order = 0; order < count(read); ++order) {
      const auto date = read_date(cell, static_cast<DateOrder>(order));
      if (date && !date->ordered) break;
      read[order] += date ? 1 : 0;
      if (date && first < 0) first = row;
    }
    plain += first < 0 ? 1 : 0;
    std::array<int, 3> ranked = read;
    std::ranges::sort(ranked);
    if (ranked[2] - ranked[1] >= kClearLead) break;
  }
  // Only the United States put the month first, and they write no dots.
  const bool dotted = first >= 0 && body.cell(first, j).substr(0, 3).find('.') != std::string::npos;
  const auto likely =
      static_cast<int>(usual.value_or(dotted ? DateOrder::day_first : DateOrder::month_first));
  const auto most = std::ranges::max_element(read);
  column.order = static_cast<DateOrder>(read[likely] == *most ? likely : most - read.begin());
  if (std::ranges::count(read, *most) > 1) column.doubtful_date = first;
}

}  // namespace

void read_dates(const TableBody& body, int j, std::optional<DateOrder> chosen,
                std::optional<DateOrder> usual, FileColumn& column) {
  const bool numeric = column.is_numeric();
  if (numeric && !has_packed_dates(column)) return;
  if (chosen) {
    column.order = *chosen;
  } else {
    guess_order(body, j, usual, column);
  }
  column.seconds.assign(body.fates.size(), NAN);
  for (int row = 0; row < count(body.fates); ++row) {
    if (body.fates[row] != RowFate::used || (numeric && std::isnan(column.values[row]))) continue;
    const std::string_view cell = body.cell(row, j);
    // As a number, October's 2024.10 loses its zero.
    const auto date = numeric && cell.size() == 6 && cell[4] == '.'
                          ? read_date(std::string(cell) + '0', column.order)
                          : read_date(cell, column.order);
    if (date) column.seconds[row] = date->seconds;
  }
}

void read_counted_dates(FileColumn& column) {
  if (!column.seconds.empty()) return;
  column.seconds = column.values;
  for (double& x : column.seconds) {
    if (const double days = counted_days(x); days != x) {
      x = days * kDaySeconds;
    } else {
      x = is_period(x) ? (x - 1970) * kYearSeconds : NAN;
    }
  }
}

}  // namespace cp
