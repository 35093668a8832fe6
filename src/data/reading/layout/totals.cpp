#include "data/reading/layout/totals.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>
#include <ranges>

#include "data/reading/cells/words.hpp"

namespace cp {
namespace {

constexpr double kEnoughBits = 12;
constexpr int kMostWitnesses = 16;
/// In a longer table, only the total of all rows is looked for.
constexpr int kMostRowsForSubtotals = 200'000;
constexpr int kMostGroups = 100;
constexpr std::string_view kTotalWords =
    "|total|totals|subtotal|sum|summe|gesamt|합계|총계|소계|총합|계|전체|전국|合計|合计|総数|";
constexpr std::string_view kSummaryWords = "|grand total|total:|mean|average|평균|총합계|";

/// A column whose sums can tell a total.
struct Witness {
  const std::vector<double>* values = nullptr;
  /// All its values are multiples of this.
  double step = 1;
  bool has_negatives = false;

  /// Round numbers, such as 8000 and 16000, often add up, however fine the rest of the column is.
  double step_of(double total) const {
    const double steps = std::round(total / step);
    double round = 1;
    while (round < 1e9 && std::fmod(steps, 10 * round) == 0) round *= 10;
    return round >= 100 ? step * round : step;
  }

  double tolerance(double total, int parts) const {
    const double size = std::abs(total);
    return std::min(size / 100, step * (0.5 + std::sqrt(parts))) + size * 1e-9;
  }
};

/// Some rows' values in one column.
struct Sum {
  double value = 0;
  /// How many are not 0.
  int parts = 0;

  Sum plus(double x) const { return std::isnan(x) || x == 0 ? *this : Sum{value + x, parts + 1}; }
  Sum minus(const Sum& other) const { return {value - other.value, parts - other.parts}; }
};

/// The greatest common divisor of some decimal numbers, or a billionth of the largest.
double common_step(const std::vector<double>& sample) {
  double largest = 0;
  for (const double x : sample) largest = std::max(largest, std::abs(x));
  for (int decimals = 0; decimals <= 9; ++decimals) {
    const double scale = std::pow(10.0, decimals);
    if (largest * scale >= 1e15) break;
    std::int64_t divisor = 0;
    const bool whole = std::ranges::all_of(sample, [&](double x) {
      divisor = std::gcd(divisor, static_cast<std::int64_t>(std::llround(x * scale)));
      return std::abs(x * scale - std::round(x * scale)) <= std::abs(x * scale) * 1e-12;
    });
    if (whole) return static_cast<double>(divisor) / scale;
  }
  return largest * 1e-9;
}

/// In a column that starts a, 2a, 3a, the third is the sum of the first two and no total.
bool starts_evenly(const std::vector<double>& sample) {
  const double step = sample[1] - sample[0];
  for (int i = 2; i < std::min(count(sample), 4); ++i) {
    if (std::abs(sample[i] - sample[i - 1] - step) > std::abs(step) / 100) return false;
  }
  return step != 0;
}

/// Of many columns, some from all across the table.
std::vector<Witness> choose_witnesses(const std::vector<FileColumn>& columns) {
  constexpr int kSample = 1000;
  const int fullest = std::ranges::max(columns | std::views::transform(&FileColumn::numbers));
  std::vector<Witness> all;
  for (const FileColumn& column : columns) {
    // A column that is mostly empty may be another table, beside this one.
    if (!column.is_numeric() || column.coded || column.numbers < std::max(3, fullest / 2)) continue;
    std::vector<double> sample;
    for (int i = 0; i < count(column.values) && count(sample) < kSample; ++i) {
      if (!std::isnan(column.values[i])) sample.push_back(column.values[i]);
    }
    const double step = common_step(sample);
    if (step > 0 && !starts_evenly(sample)) all.push_back({&column.values, step});
  }
  std::vector<Witness> chosen(std::min(count(all), kMostWitnesses));
  for (int w = 0; w < count(chosen); ++w) {
    chosen[w] = all[w * count(all) / count(chosen)];
    chosen[w].has_negatives =
        std::ranges::any_of(*chosen[w].values, [](double x) { return x < 0; });
  }
  return chosen;
}

/// How well a would-be total agrees with its parts.
struct Agreement {
  /// Columns in which it is the sum of several parts, equals the only part, or is neither.
  int sums = 0;
  int copies = 0;
  int misses = 0;
  /// The most parts of any of the sums.
  int parts = 0;
  double summed_bits = 0;
  double last_bits = 0;

  void add(const Witness& witness, double total, const Sum& sum) {
    if (std::isnan(total) || (total == 0 && sum.parts == 0)) return;
    const double error = std::abs(total - sum.value);
    if (total == 0 || error > witness.tolerance(total, sum.parts)) {
      ++misses;
    } else if (sum.parts < 2) {
      ++copies;
    } else {
      double own = std::log2(std::abs(total) / std::max(witness.step_of(total), 2 * error));
      // Values of both signs cancel, so their sum is no larger than many a single row.
      if (witness.has_negatives) own -= std::log2(sum.parts);
      // A column that repeats the one before tells nothing new.
      if (own != last_bits) summed_bits += std::max(own, 0.0);
      last_bits = own;
      ++sums;
      if (!witness.has_negatives) parts = std::max(parts, sum.parts);
    }
  }

  double bits() const { return summed_bits - std::log2(1 + misses); }
  /// A row that is as large as many others together is unlikely in itself.
  bool convinces() const { return sums > 0 && bits() + std::clamp(parts - 3, 0, 6) >= kEnoughBits; }
  bool is_plausible() const { return (sums + copies > 0 && misses == 0) || bits() >= 4; }
};

class TotalFinder {
 public:
  TotalFinder(const TableBody& body, const std::vector<FileColumn>& columns)
      : body_(body),
        columns_(columns),
        witnesses_(choose_witnesses(columns)),
        rows_(body.rows(RowFate::used)),
        is_total_(body.fates.size()) {}

  std::vector<int> find() {
    peel_named_ends();
    if (count(rows_) <= kMostRowsForSubtotals) {
      for (int j = 0; j < count(columns_); ++j) find_total_category(j);
      for (int direction = 0; direction < 2; ++direction) {
        find_subtotals();
        std::ranges::reverse(rows_);
      }
    }
    find_total_of_all();
    std::vector<int> totals;
    for (const int row : rows_) {
      if (is_total_[row]) totals.push_back(row);
    }
    return totals;
  }

 private:
  std::vector<int> other_rows() const {
    std::vector<int> others = rows_;
    std::erase_if(others, [&](int row) { return is_total_[row]; });
    return others;
  }

  /// Whether a cell calls the row a total, and that of `part` does not.
  bool is_named(int row, int part) const {
    for (int j = 0; j < count(columns_); ++j) {
      const std::string_view cell = body_.cell(row, j);
      if (columns_[j].texts > 0 && mentions(cell, kTotalWords) && cell != body_.cell(part, j))
        return true;
    }
    return false;
  }

  /// Whether a cell is just such a word, and no value of a category.
  bool is_only_named(int row) const {
    for (int j = 0; j < count(columns_); ++j) {
      const std::string_view cell = body_.cell(row, j);
      if ((is_among(cell, kTotalWords) || is_among(cell, kSummaryWords)) &&
          std::ranges::none_of(
              rows_, [&](int other) { return other != row && body_.cell(other, j) == cell; }))
        return true;
    }
    return false;
  }

  void peel_named_ends() {
    int first = 0;
    int last = count(rows_) - 1;
    while (last > first && is_only_named(rows_[last])) is_total_[rows_[last--]] = true;
    while (last > first && is_only_named(rows_[first])) is_total_[rows_[first++]] = true;
  }

  /// A long table may have rows for "men", "women" and "both", in any order.
  void find_total_category(int j) {
    if (columns_[j].is_numeric()) return;
    std::map<std::string_view, std::vector<int>> groups;
    const std::vector<int> rows = other_rows();
    for (const int row : rows) {
      groups[body_.cell(row, j)].push_back(row);
      if (count(groups) > kMostGroups) return;
    }
    const std::vector<Sum> all = sums_of(rows);
    for (const auto& [name, group] : groups) {
      if (count(group) < 2 || 3 * count(group) > count(rows) || groups.size() < 3) continue;
      const std::vector<Sum> own = sums_of(group);
      Agreement agreement;
      for (int w = 0; w < count(witnesses_); ++w)
        agreement.add(witnesses_[w], own[w].value, all[w].minus(own[w]));
      if (agreement.bits() < kEnoughBits + std::log2(count(group))) continue;
      for (const int row : group) is_total_[row] = true;
      return;
    }
  }

  std::vector<Sum> sums_of(const std::vector<int>& rows) const {
    std::vector<Sum> sums(witnesses_.size());
    for (int w = 0; w < count(sums); ++w) {
      for (const int row : rows) sums[w] = sums[w].plus((*witnesses_[w].values)[row]);
    }
    return sums;
  }

  void find_total_of_all() {
    const std::vector<int> rows = other_rows();
    const std::vector<Sum> all = sums_of(rows);
    for (const int row : rows) {
      Agreement agreement;
      for (int w = 0; w < count(witnesses_); ++w) {
        const double total = (*witnesses_[w].values)[row];
        agreement.add(witnesses_[w], total, all[w].minus(Sum().plus(total)));
      }
      if (agreement.sums == 0) continue;
      const int part = row == rows[0] ? rows[1] : rows[0];
      if (!agreement.convinces() && !(agreement.is_plausible() && is_named(row, part))) continue;
      is_total_[row] = true;
      return;
    }
  }

  /// The rows before the one in hand that are no totals.
  struct Parts {
    std::vector<int> rows;
    /// For each witness, the sums of the first 0, 1, 2 and so on.
    std::vector<std::vector<Sum>> sums;
    /// Ascending: where a group may begin, which is after a total or at the top. The first row may
    /// be a total that is yet to be found.
    std::vector<int> edges{0, 1};
  };

  /// Where the runs begin that may sum to the row: at an edge, or where some column says.
  std::vector<int> likely_starts(const Parts& parts, int row) const {
    std::vector<int> starts{0, parts.edges.back()};
    for (int w = 0; w < count(witnesses_) && count(parts.rows) > 1; ++w) {
      const std::vector<Sum>& sums = parts.sums[w];
      const double total = (*witnesses_[w].values)[row];
      const double wanted = sums.back().value - total;
      const double tolerance = witnesses_[w].tolerance(total, count(sums));
      if (witnesses_[w].has_negatives || !(total > 0) || wanted > sums.end()[-3].value + tolerance)
        continue;
      auto nearest =
          std::ranges::lower_bound(sums.begin(), sums.end() - 3, wanted, {}, &Sum::value);
      if (nearest != sums.begin() && wanted - nearest[-1].value < nearest->value - wanted)
        --nearest;
      const auto start = static_cast<int>(nearest - sums.begin());
      if (std::abs(nearest->value - wanted) <= tolerance && std::ranges::count(starts, start) == 0)
        starts.push_back(start);
    }
    return starts;
  }

  /// A total, and the run of parts from `start` that it sums.
  struct Subtotal {
    int row = 0;
    int start = 0;
    int end = 0;
    bool named = false;
  };

  std::optional<Subtotal> as_subtotal(const Parts& parts, int row, int start,
                                      bool single_rows) const {
    Subtotal subtotal{row, start, count(parts.rows)};
    const int length = subtotal.end - start;
    if (length < 1) return std::nullopt;
    Agreement agreement;
    for (int w = 0; w < count(witnesses_); ++w) {
      const std::vector<Sum>& sums = parts.sums[w];
      agreement.add(witnesses_[w], (*witnesses_[w].values)[row], sums.back().minus(sums[start]));
    }
    subtotal.named = agreement.is_plausible() && is_named(row, parts.rows.back());
    bool holds = agreement.convinces();
    if (length == 1) {
      holds = single_rows && start != 1 && agreement.copies > 0 && agreement.misses == 0;
    } else if (!std::ranges::binary_search(parts.edges, start)) {
      // Every row of the table had its chance at a run of some length.
      const double chances = std::log2(count(rows_)) + agreement.sums * std::log2(length);
      holds = agreement.sums > 1 && agreement.bits() >= kEnoughBits + chances;
    }
    return holds || subtotal.named ? std::optional(subtotal) : std::nullopt;
  }

  /// The rows that sum some just before them.
  std::vector<Subtotal> find_runs(bool single_rows) const {
    Parts parts{.sums = std::vector<std::vector<Sum>>(witnesses_.size(), std::vector<Sum>(1))};
    std::vector<Subtotal> found;
    for (const int row : rows_) {
      std::optional<Subtotal> subtotal;
      for (const int start : likely_starts(parts, row)) {
        if (!subtotal && !is_total_[row]) subtotal = as_subtotal(parts, row, start, single_rows);
      }
      if (subtotal) found.push_back(*subtotal);
      if (subtotal || is_total_[row]) {
        if (count(parts.rows) > parts.edges.back()) parts.edges.push_back(count(parts.rows));
        continue;
      }
      parts.rows.push_back(row);
      for (int w = 0; w < count(witnesses_); ++w)
        parts.sums[w].push_back(parts.sums[w].back().plus((*witnesses_[w].values)[row]));
    }
    return found;
  }

  /// Real subtotals share the table out among them. Those of chance sum a few rows here and there.
  bool cover_most_rows(const std::vector<Subtotal>& subtotals) const {
    int covered = 0;
    int from = count(rows_);
    for (const Subtotal& each : std::views::reverse(subtotals)) {
      covered += std::max(std::min(each.end, from) - each.start, 0);
      from = std::min(from, each.start);
    }
    return 2 * covered >= count(other_rows()) - count(subtotals);
  }

  void find_subtotals() {
    std::vector<Subtotal> found = find_runs(false);
    const bool real = cover_most_rows(found);
    // Among subtotals, a group of one row has one too, which merely repeats it.
    if (real && found.size() > 1) found = find_runs(true);
    for (const Subtotal& each : found) is_total_[each.row] = real || each.named;
  }

  const TableBody& body_;
  const std::vector<FileColumn>& columns_;
  std::vector<Witness> witnesses_;
  std::vector<int> rows_;
  std::vector<bool> is_total_;
};

}  // namespace

std::vector<int> find_totals(const TableBody& body, const std::vector<FileColumn>& columns) {
  return TotalFinder(body, columns).find();
}

}  // namespace cp
