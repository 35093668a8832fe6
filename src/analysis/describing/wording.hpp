#pragma once

#include <string>
#include <vector>

#include "protocol/own_columns.hpp"
#include "texts/texts.hpp"

// How cards, rules and the report spell numbers and columns.
namespace cp::inline analysis {

/// With separators for thousands. Very large and very small numbers get an exponent.
std::string with_decimals(double x, int decimals);
/// Some means of a column, all with the same decimals: three significant digits, and as many more
/// as it takes for those that differ to read differently, down to a thousandth of its `deviation`.
/// The last is that of all the rows. Large amounts are in millions.
std::vector<std::string> mean_texts(const Texts& texts, const OwnColumn& column,
                                    std::vector<double> means, double deviation);
/// A value of a column of numbers or dates, or a dash for NaN.
std::string number_text(const OwnColumn& column, double x, int decimals);
/// Whole, but never 0% or 100% unless it is so.
std::string percent_text(double share);

/// `column_title` without a unit, for a name.
std::string short_title(const Texts& texts, const OwnColumn& column);

}  // namespace cp::inline analysis
