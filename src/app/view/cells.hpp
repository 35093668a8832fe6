#pragma once

#include <string>

#include "protocol/own_columns.hpp"
#include "texts/texts.hpp"

// A table's own columns as people read them.
namespace cp::inline app {

/// With all of its digits unless they are very many, and with separators for thousands.
std::string shown_number(double x);
/// Empty if it is missing.
std::string shown_cell(const OwnColumn& column, int row);
/// Its name and its unit. The columns of built-in data have a text in each language.
std::string shown_title(const Texts& texts, const OwnColumn& column);

}  // namespace cp::inline app
