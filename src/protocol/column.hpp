#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "core/value.hpp"

namespace cp::inline protocol {

/// What one column of the points holds.
struct Column {
  enum class Kind : std::uint8_t { number, category, date, text, id, place, vector };
  std::string name;
  Kind kind = Kind::number;
  std::string unit;

  bool operator==(const Column&) const = default;
  auto fields() { return std::tie(name, kind, unit); }
};

/// One for each column, or none at all.
using Columns = std::vector<Column>;

/// Columns of numbers, from a list of texts or none.
Columns columns_named(const Value& names);
std::vector<std::string> names_of(const Columns& columns);
/// Places are in kilometres, which scaling would take away.
bool has_place(const Columns& columns);

/// The side of the square image that each row is, going by the columns' names; otherwise 0.
int image_side(const std::vector<std::string>& column_names);

}  // namespace cp::inline protocol
