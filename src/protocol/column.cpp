#include "protocol/column.hpp"

#include <algorithm>

namespace cp::inline protocol {

Columns columns_named(const Value& names) {
  Columns columns;
  if (names.is_none()) return columns;
  for (const Value& name : names.list()) columns.push_back({name.text()});
  return columns;
}

std::vector<std::string> names_of(const Columns& columns) {
  std::vector<std::string> names;
  for (const Column& column : columns) names.push_back(column.name);
  return names;
}

bool has_place(const Columns& columns) {
  return std::ranges::count(columns, Column::Kind::place, &Column::kind) > 0;
}

int image_side(const std::vector<std::string>& column_names) {
  // MNIST's files often have no header, or one of their own.
  constexpr int kMnistSide = 28;
  int side = 4;
  while (side * side < count(column_names)) ++side;
  if (side * side != count(column_names)) return 0;
  return side == kMnistSide || column_names[0].starts_with("pixel") ? side : 0;
}

}  // namespace cp::inline protocol
