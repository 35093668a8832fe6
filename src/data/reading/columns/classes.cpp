#include "data/reading/columns/classes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "data/reading/cells/words.hpp"

namespace cp {

Record read_classes(const TableBody& body, const std::vector<int>& rows, int j,
                    const FileColumn& column) {
  constexpr int kMostClasses = 1000;
  const bool numeric = std::ranges::none_of(rows, [&](int i) {
    return std::isnan(column.values[i]) && read_number(body.cell(i, j)).spelling == Spelling::text;
  });
  using Key = std::pair<double, std::string_view>;
  const auto key_of = [&](int i) -> std::optional<Key> {
    const std::string_view cell = body.cell(i, j);
    // "None" and "NA" may well name a class.
    if (numeric ? std::isnan(column.values[i]) : cell.empty()) return std::nullopt;
    return numeric ? Key(column.values[i], "") : Key(0, cell);
  };
  std::map<Key, int> codes;
  for (const int i : rows) {
    if (const auto key = key_of(i)) codes.try_emplace(*key, 0);
    if (count(codes) <= kMostClasses) continue;
    refuse_table("table.error.classes", {{"column", column.title}, {"limit", kMostClasses}});
  }
  Value::List classes;
  for (auto& [key, code] : codes) {
    code = count(classes);
    classes.push_back(numeric ? Value(key.first) : Value(cell_text(key.second)));
  }
  std::vector<int> y;
  y.reserve(rows.size());
  for (const int i : rows) {
    const auto key = key_of(i);
    y.push_back(key ? codes[*key] : -1);
  }
  return {{"y", std::move(y)}, {"classes", classes}};
}

}  // namespace cp
