#pragma once

#include <vector>

#include "data/reading/columns/columns.hpp"

namespace cp {

/// How plainly a title says that its column holds the true classes.
enum class LabelTitle : std::uint8_t { no, perhaps, surely };
LabelTitle label_title(std::string_view title);

/// The most values that a column has if it is taken for the label unasked.
inline constexpr int kMostUsualClasses = 100;

/// Gives each column the kind that was chosen for it, or that its file declares, or else the one
/// that its cells and its title suggest.
void settle_kinds(const TableBody& body, const ReadingOptions& options,
                  std::vector<FileColumn>& columns);

}  // namespace cp
