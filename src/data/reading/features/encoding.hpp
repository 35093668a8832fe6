#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "data/reading/cells/calendar.hpp"
#include "protocol/column_words.hpp"
#include "protocol/logarithm.hpp"
#include "protocol/records.hpp"

// How a table's cells became points, so that another table's can become points of the same space.
// As a `Value` it is a stored format: scenes and saved pipelines hold it
// (tests/fixtures/pipeline-1).
namespace cp {

/// What becomes of rows with gaps: they are left out, or filled with medians or with 0.
enum class Gaps : std::uint8_t { drop, fill, zero };
inline constexpr std::array kGaps{"drop", "fill", "zero"};
inline std::span<const char* const> words_of(Gaps /*gaps*/) {
  return kGaps;
}

/// The middle of some places, in radians, from which kilometres are measured.
struct MapOrigin {
  double latitude = NAN;
  double longitude = NAN;
  /// Whether east and north are enough, without a height.
  bool flat = true;
  CP_RECORD(latitude, longitude, flat)
};

struct ColumnEncoding {
  std::string title;
  /// `number`, `date`, `category` or `vector`; or `place` for one that goes into kilometres.
  Column::Kind kind = Column::Kind::number;
  std::string unit;
  Logarithm log = Logarithm::none;
  /// These settle cells that leave room for doubt.
  char decimal = '.';
  DateOrder order = DateOrder::month_first;
  std::vector<double> missing_codes;
  /// What fills a gap in a number or a date, in the points' units.
  std::optional<double> filler;
  /// Of a vector.
  int length = 0;
  /// A category's values that have a column each, and those that share a last one. The empty text
  /// is the value of gaps.
  std::vector<std::string> values;
  std::vector<std::string> rare_values;
  /// Whether those are numbers, so that 1 and 1.0 are one value.
  bool numbered = false;

  static constexpr std::string_view kKeys =
      "name, kind, unit, log, decimal, order, missing_codes, filler, length, values, rare_values, "
      "numbered";
  auto fields() {
    return std::tie(title, kind, unit, log, decimal, order, missing_codes, filler, length, values,
                    rare_values, numbered);
  }

  /// How many columns of the points it makes. Places make theirs together.
  int width() const;
};

struct TableEncoding {
  /// In the order of the points' columns. A latitude and a longitude come first, if there is a map.
  std::vector<ColumnEncoding> columns;
  std::optional<MapOrigin> map;
  /// The titles of the table's other columns.
  std::vector<std::string> unused;
  Gaps gaps = Gaps::drop;
  /// Whether the missing codes were chosen, so that no others are to be guessed.
  bool codes_chosen = false;

  static constexpr std::string_view kKeys = "columns, map, unused, missing, codes_chosen";
  auto fields() { return std::tie(columns, map, unused, gaps, codes_chosen); }

  bool fills() const { return gaps != Gaps::drop; }
  /// The columns of the points.
  Columns features() const;
};

Value encoding_value(const TableEncoding& encoding);
/// Throws `Error` if it is damaged.
void read_into(const Value& stored, TableEncoding& encoding);

/// As much as the columns of some points tell by their names and kinds, as after a link.
TableEncoding encoding_of(const Columns& features);

}  // namespace cp
