#pragma once

#include <string>

namespace cp {

/// For reading: whole numbers in full with separators, others to four significant digits.
std::string readable_number(double x);

/// The shortest text that reads back as exactly `x`.
std::string exact_number(double x);

/// Puts commas into the whole part of a printed number.
std::string with_thousands(std::string number);

}  // namespace cp
