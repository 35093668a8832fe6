#include "data/reading/features/categories.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>

#include "data/frequent_categories.hpp"
#include "data/reading/cells/words.hpp"
#include "texts/numbers.hpp"

namespace cp {
namespace {

/// The encoding lists them all, to tell rare values from new ones.
constexpr int kMostValues = 5000;

struct Distinct {
  double number = 0;
  std::string text;

  auto operator<=>(const Distinct&) const = default;
};

bool is_two_capitals(const Distinct& value) {
  return value.text.empty() ||
         (value.text.size() == 2 && std::ranges::all_of(value.text, is_capital));
}

}  // namespace

bool is_numbered(const FileColumn& column) {
  return column.numbers > 0 && column.texts == 0 && !column.coded;
}

Categories read_categories(const TableBody& body, int j, const FileColumn& column, bool numbered,
                           const std::vector<std::string>& known) {
  Categories categories{.codes = std::vector<int>(body.fates.size(), -1)};
  std::unordered_map<std::string_view, int> cells;
  std::vector<Distinct> found;
  for (const int row : body.rows(RowFate::used)) {
    const std::string_view cell = body.cell(row, j);
    const auto [entry, fresh] = cells.try_emplace(cell, count(found));
    categories.codes[row] = entry->second;
    if (!fresh) continue;
    const double number = column.values[row];
    if (numbered && !std::isnan(number)) {
      found.push_back({number, exact_number(number)});
    } else {
      // Where numbers are expected, one that is no value was a missing code.
      const bool code = numbered && read_number(cell).is_number();
      found.push_back({0, code ? "" : cell_text(cell)});
    }
  }
  const bool abbreviated = count(found) > 2 && std::ranges::all_of(found, is_two_capitals);
  std::map<Distinct, int> places;
  for (Distinct& each : found) {
    const bool meant = std::ranges::count(known, each.text) > 0 ||
                       (!numbered && (abbreviated || is_among(each.text, "|none|nil|없음|")));
    if (!meant && read_number(each.text).spelling == Spelling::missing) each.text.clear();
    if (!each.text.empty()) places.try_emplace(each);
  }
  for (auto& [value, place] : places) {
    place = count(categories.values);
    categories.values.push_back(value.text);
  }
  std::vector<int> sorted(found.size());
  for (int i = 0; i < count(found); ++i) sorted[i] = found[i].text.empty() ? -1 : places[found[i]];
  for (int& code : categories.codes) code = code < 0 ? code : sorted[code];
  return categories;
}

void choose_values(const Categories& categories, const std::vector<int>& rows,
                   ColumnEncoding& encoding) {
  // Gaps come last, as in scikit-learn.
  const int gap = count(categories.values);
  std::vector<int> all_sizes(gap + 1);
  for (const int row : rows) ++all_sizes[categories.codes[row] < 0 ? gap : categories.codes[row]];
  std::vector<std::string> values;
  std::vector<int> sizes;
  for (int code = 0; code <= gap; ++code) {
    if (all_sizes[code] == 0) continue;
    values.push_back(code == gap ? "" : categories.values[code]);
    sizes.push_back(all_sizes[code]);
  }
  if (count(values) > kMostValues)
    refuse_table("table.error.values", {{"column", encoding.title}, {"limit", kMostValues}});
  const std::vector<int> rare = infrequent_categories(sizes, 0, kMostOneHotColumns);
  for (int i = 0; i < count(values); ++i) {
    (std::ranges::binary_search(rare, i) ? encoding.rare_values : encoding.values)
        .push_back(std::move(values[i]));
  }
}

std::vector<int> hot_columns(const Categories& categories, const ColumnEncoding& encoding) {
  std::unordered_map<std::string_view, int> own;
  for (int i = 0; i < count(encoding.values); ++i) own.try_emplace(encoding.values[i], i);
  const int shared = encoding.rare_values.empty() ? -1 : count(encoding.values);
  const auto column_of = [&](std::string_view value) {
    const auto found = own.find(value);
    return found == own.end() ? shared : found->second;
  };
  std::vector<int> columns{column_of("")};
  columns.reserve(categories.values.size() + 1);
  for (const std::string& value : categories.values) columns.push_back(column_of(value));
  return columns;
}

}  // namespace cp
