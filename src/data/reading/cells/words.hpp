#pragma once

#include <string>
#include <string_view>
#include <vector>

// Words in titles and cells. A list of words has a bar before and after each, in lower case.
namespace cp {

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool is_capital(char c) {
  return c >= 'A' && c <= 'Z';
}
constexpr bool is_letter(char c) {
  return is_capital(c) || (c >= 'a' && c <= 'z');
}
constexpr bool is_ascii(char c) {
  return static_cast<unsigned char>(c) < 128;
}

/// Whether `word`, in any letter case, is one of `words`.
bool is_among(std::string_view word, std::string_view words);

/// "startDate (UTC)" has start, Date and UTC. Digits and signs are in no word.
std::vector<std::string_view> words_of(std::string_view text);

/// Whether a word of `text` is one of `words`, or ends in one of a script that joins its words.
bool mentions(std::string_view text, std::string_view words);

/// In lower case, and without spaces, underscores and full stops.
std::string loosely(std::string text);

/// A cell as it is shown: on one line.
std::string cell_text(std::string_view cell);

/// The same, short enough for a note, and cut between letters.
std::string excerpt(std::string_view cell);

}  // namespace cp
