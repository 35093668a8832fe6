#pragma once

#include <string>
#include <string_view>
#include <vector>

// Taking UTF-8 texts apart, and putting them together.
namespace cp {

/// Without the spaces, tabs and line breaks around it.
std::string_view trimmed(std::string_view text);
/// Only ASCII letters change.
std::string lower_case(std::string_view text);
/// The words between any of the `separators`. None is empty.
std::vector<std::string> split(std::string_view text, std::string_view separators);
std::string joined(const std::vector<std::string>& parts, std::string_view between);
/// Removes and returns what comes before the first `mark`, or everything.
std::string_view take_until(std::string_view& text, std::string_view mark);
/// `text`, cut short with an ellipsis if it has more bytes than these.
std::string cut_between_letters(std::string_view text, std::size_t bytes);

/// Whether it has a digit, and nothing else.
bool is_digits(std::string_view text);
/// -1 unless it is one to nine digits.
int read_digits(std::string_view text);

}  // namespace cp
