#include "data/reading/features/encoding.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "core/validate.hpp"
#include "data/reading/options.hpp"
#include "protocol/one_hot.hpp"

namespace cp {
namespace {

using Kind = Column::Kind;

constexpr int kVersion = 1;
constexpr int kMostVectorLength = 1'000'000;
/// The names of the columns of gaps, and of rare values.
constexpr const char* kGapName = "?";
constexpr const char* kRareName = "…";

std::string value_name(std::string title, const std::string& value) {
  // The first mark in a name ends its category.
  for (std::size_t at = title.find(kValueMark); at != std::string::npos;
       at = title.find(kValueMark))
    title.replace(at, kValueMark.size(), "=");
  return title.append(kValueMark) + (value.empty() ? kGapName : value);
}

void add_features(const ColumnEncoding& column, Columns& features) {
  const std::string& title = column.title;
  if (column.kind == Kind::category) {
    for (const std::string& value : column.values)
      features.push_back({value_name(title, value), Kind::category});
    if (!column.rare_values.empty())
      features.push_back({value_name(title, kRareName), Kind::category});
  } else if (column.kind == Kind::vector) {
    for (int k = 0; k < column.length; ++k)
      features.push_back({title + '.' + std::to_string(k), Kind::vector, column.unit});
  } else if (column.kind != Kind::place) {
    features.push_back(logged_column({title, column.kind, column.unit}, column.log));
  }
}

/// What is as usual is left out, because a table may have thousands of columns.
Value column_value(const ColumnEncoding& column) {
  Record stored{{"name", column.title}, {"kind", kColumnKindNames[static_cast<int>(column.kind)]}};
  if (!column.unit.empty()) stored.set("unit", column.unit);
  if (column.log != Logarithm::none) stored.set("log", kLogarithms[static_cast<int>(column.log)]);
  if (column.decimal == ',') stored.set("decimal", ",");
  if (column.kind == Kind::date) stored.set("order", kDateOrders[static_cast<int>(column.order)]);
  if (!column.missing_codes.empty()) stored.set("missing_codes", column.missing_codes);
  if (column.filler) stored.set("filler", *column.filler);
  if (column.length > 0) stored.set("length", column.length);
  if (!column.values.empty()) stored.set("values", list_value(column.values));
  if (!column.rare_values.empty()) stored.set("rare_values", list_value(column.rare_values));
  if (column.numbered) stored.set("numbered", true);
  return stored;
}

bool is_sound(const ColumnEncoding& column) {
  return column.kind != Kind::text && column.kind != Kind::id &&
         (column.kind == Kind::place || column.width() > 0) &&
         (column.kind == Kind::number || column.log == Logarithm::none) &&
         (column.decimal == '.' || column.decimal == ',') &&
         std::abs(column.filler.value_or(0)) <= kMaxMagnitude;
}

bool is_sound(const TableEncoding& encoding) {
  const std::optional<MapOrigin>& map = encoding.map;
  if (map && !(std::abs(map->latitude) <= 4 && std::abs(map->longitude) <= 4)) return false;
  const int places = map ? 2 : 0;
  double width = 0;
  for (int j = 0; j < count(encoding.columns); ++j) {
    const ColumnEncoding& column = encoding.columns[j];
    if (!is_sound(column) || (column.kind == Kind::place) != (j < places)) return false;
    width += column.width();
  }
  return count(encoding.columns) >= std::max(places, 1) && width <= kMostVectorLength;
}

}  // namespace

int ColumnEncoding::width() const {
  if (kind == Kind::category) return count(values) + (rare_values.empty() ? 0 : 1);
  if (kind == Kind::vector) return length;
  return kind == Kind::place ? 0 : 1;
}

Columns TableEncoding::features() const {
  Columns features;
  if (map) {
    for (const char* name : {"east_km", "north_km", "up_km"})
      features.push_back({name, Kind::place, "km"});
    if (map->flat) features.pop_back();
  }
  for (const ColumnEncoding& column : columns) add_features(column, features);
  return features;
}

Value encoding_value(const TableEncoding& encoding) {
  Value::List columns;
  columns.reserve(encoding.columns.size());
  for (const ColumnEncoding& column : encoding.columns) columns.push_back(column_value(column));
  Record stored{{"version", kVersion},
                {"columns", std::move(columns)},
                {"missing", kGaps[static_cast<int>(encoding.gaps)]},
                {"codes_chosen", encoding.codes_chosen}};
  if (!encoding.unused.empty()) stored.set("unused", list_value(encoding.unused));
  if (const auto& map = encoding.map) {
    stored.set(
        "map",
        Record{{"latitude", map->latitude}, {"longitude", map->longitude}, {"flat", map->flat}});
  }
  return stored;
}

void read_into(const Value& stored, TableEncoding& encoding) {
  bool sound = false;
  try {
    read_fields(stored.record(), encoding);
    sound = stored.record()["version"] == Value(kVersion) && is_sound(encoding);
  } catch (const std::logic_error&) {
    sound = false;
  }
  if (!sound) refuse_table("table.error.damaged");
}

TableEncoding encoding_of(const Columns& features) {
  TableEncoding encoding;
  std::vector<ColumnEncoding>& columns = encoding.columns;
  const auto column_for = [&](std::string_view title, Kind kind) -> ColumnEncoding& {
    if (columns.empty() || columns.back().kind != kind || columns.back().title != title)
      columns.push_back({std::string(title), kind});
    return columns.back();
  };
  for (const Column& feature : features) {
    if (const std::string_view category = category_of(feature); !category.empty()) {
      ColumnEncoding& column = column_for(category, Kind::category);
      const std::string value = feature.name.substr(category.size() + kValueMark.size());
      (value == kRareName ? column.rare_values : column.values)
          .push_back(value == kGapName ? "" : value);
    } else if (feature.kind == Kind::vector && feature.name.find('.') != std::string::npos) {
      ++column_for(feature.name.substr(0, feature.name.rfind('.')), Kind::vector).length;
    } else {
      const auto [plain, log] = unlogged_column(feature);
      const bool dated = plain.kind == Kind::date && log == Logarithm::none;
      columns.push_back({plain.name, dated ? Kind::date : Kind::number, plain.unit, log});
    }
  }
  return encoding;
}

}  // namespace cp
