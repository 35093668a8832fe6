#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/attributes/setting.hpp"

// Looking at single points: naming, selecting and typing them.
namespace cp::inline app {

/// Keeps up to two rows, in the order in which they were picked. One that is selected is let go, a
/// third starts afresh, and -1 clears all.
void toggle_selected(std::vector<int>& selected, int row);
/// Follows the selected points to their new rows. `kept` are the ascending rows that remain.
void keep_selected(std::vector<int>& selected, std::span<const int> kept);

/// The panel option that says where the probe is.
inline constexpr const char* kProbeOption = "probe.at";

/// The table's names. Among few points, those without one get the letters that are free.
const std::vector<std::string>& point_names(const Table& table);

/// Gives a row the coordinates in `text`, such as "1.5, 2"; the row after the last is a new point.
/// Throws `Error`.
TablePtr with_typed(const Table& table, int row, std::string_view text);
TablePtr with_name(const Table& table, int row, std::string name);
/// A class of -1 is unknown.
TablePtr with_class(const Table& table, std::span<const int> rows, int true_class);

/// `selected` and `colour-by`.
std::span<const Setting> inspection_settings();

}  // namespace cp::inline app
