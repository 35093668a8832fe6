#include "data/reading/columns/histogram.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "data/reading/features/categories.hpp"

namespace cp {
namespace {

constexpr int kBars = 16;
constexpr int kSampleRows = 2000;

/// Ascending.
std::vector<double> sample_of(const std::vector<double>& values) {
  std::vector<double> sample;
  const int stride = count(values) / kSampleRows + 1;
  for (int row = 0; row < count(values); row += stride) {
    if (!std::isnan(values[row])) sample.push_back(values[row]);
  }
  std::ranges::sort(sample);
  return sample;
}

std::vector<int> bars_of(const std::vector<double>& sorted) {
  if (sorted.empty()) return {};
  const double range = sorted.back() - sorted.front();
  const bool whole = std::ranges::all_of(sorted, [](double x) { return x == std::floor(x); });
  // Whole numbers would fill some bars with one more of their values than others.
  const double step = whole ? std::ceil((range + 1) / kBars) : range / kBars;
  if (!(step > 0)) return {count(sorted)};
  std::vector<int> bars(std::min(static_cast<int>(range / step) + 1, kBars));
  for (const double x : sorted)
    ++bars[std::min(static_cast<int>((x - sorted.front()) / step), count(bars) - 1)];
  return bars;
}

/// From -1 to 1: how much further the 95th percentile lies from the median than the 5th. Unlike the
/// third moment, it does not turn on a few values.
double skewness(const std::vector<double>& sorted, Logarithm log) {
  const auto at = [&](double share) {
    return logarithm_of(sorted[std::lround(share * (count(sorted) - 1))], log);
  };
  const double range = at(0.95) - at(0.05);
  return range > 0 ? (at(0.95) + at(0.05) - 2 * at(0.5)) / range : 0;
}

/// Amounts with a long tail to the right, which the log makes clearly more even.
bool log_would_help(const std::vector<double>& sorted, Logarithm log) {
  constexpr int kFewest = 20;
  constexpr double kLongTail = 0.5;
  constexpr double kClearGain = 0.15;
  if (count(sorted) < kFewest || sorted.front() < 0) return false;
  const double before = skewness(sorted, Logarithm::none);
  return before > kLongTail && std::abs(skewness(sorted, log)) < before - kClearGain;
}

int rows_in_use(const TableBody& body) {
  return static_cast<int>(std::ranges::count(body.fates, RowFate::used));
}

Record profile(int missing, std::vector<int> bars = {}, bool skewed = false) {
  return {{"missing", missing}, {"histogram", std::move(bars)}, {"skewed", skewed}};
}

Record profile_categories(const TableBody& body, int j, const FileColumn& column) {
  const Categories categories = read_categories(body, j, column, is_numbered(column));
  std::vector<int> bars(categories.values.size());
  int missing = rows_in_use(body);
  for (const int code : categories.codes) {
    if (code >= 0) ++bars[code], --missing;
  }
  std::ranges::sort(bars, std::greater());
  bars.resize(std::min(count(bars), kBars));
  return profile(missing, std::move(bars));
}

}  // namespace

Record profile_column(const TableBody& body, int j, const FileColumn& column) {
  if (column.kind == Column::Kind::category) return profile_categories(body, j, column);
  const int rows = rows_in_use(body);
  const auto dates = static_cast<int>(
      std::ranges::count_if(column.seconds, [](double x) { return !std::isnan(x); }));
  if (dates > 0) return profile(rows - dates, bars_of(sample_of(column.seconds)));
  const bool measured = column.kind == Column::Kind::number || column.kind == Column::Kind::place;
  if (!measured && !column.is_numeric()) {
    int missing = 0;
    for (const int row : body.rows(RowFate::used))
      missing += read_number(body.cell(row, j)).spelling == Spelling::missing ? 1 : 0;
    return profile(missing);
  }
  std::vector<double> sample = sample_of(column.values);
  const Logarithm log = logarithm_for(column);
  const bool skewed = column.kind == Column::Kind::number && log_would_help(sample, log);
  for (double& x : sample) x = column.logged ? logarithm_of(x, log) : x;
  return profile(rows - column.numbers, bars_of(sample), skewed);
}

}  // namespace cp
