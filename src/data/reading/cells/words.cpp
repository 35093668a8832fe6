#include "data/reading/cells/words.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace cp {
namespace {

/// Chinese, Japanese and Korean letters take three bytes, of which the first is at least this.
bool starts_east_asian_letter(char byte) {
  return static_cast<unsigned char>(byte) >= 0xE3;
}

}  // namespace

bool is_among(std::string_view word, std::string_view words) {
  const auto same = [](char own, char listed) {
    return (is_capital(own) ? static_cast<char>(own - 'A' + 'a') : own) == listed;
  };
  if (word.empty()) return false;
  // This runs for every cell of text, so it allocates nothing.
  for (std::size_t at = 1; at + word.size() < words.size(); ++at) {
    if (words[at - 1] == '|' && words[at + word.size()] == '|' &&
        std::ranges::equal(word, words.substr(at, word.size()), same))
      return word.find('|') == std::string_view::npos;
  }
  return false;
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const bool inside = at < text.size() && (is_letter(text[at]) || !is_ascii(text[at]));
    const bool hump = inside && at > start && is_capital(text[at]) && !is_capital(text[at - 1]);
    if (inside && !hump) continue;
    if (at > start) words.push_back(text.substr(start, at - start));
    start = hump ? at : at + 1;
  }
  return words;
}

bool mentions(std::string_view text, std::string_view words) {
  constexpr std::size_t kTwoLetters = 6;
  for (const std::string_view word : words_of(text)) {
    if (is_among(word, words)) return true;
    for (std::size_t at = 1; at + kTwoLetters <= word.size(); ++at) {
      if (starts_east_asian_letter(word[at]) && is_among(word.substr(at), words)) return true;
    }
  }
  return false;
}

std::string loosely(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '_' || c == '.'; });
  return lower_case(text);
}

std::string cell_text(std::string_view cell) {
  std::string text(cell);
  std::ranges::replace_if(text, [](char c) { return c == '\x1E' || c == '\x1F'; }, ' ');
  return text;
}

std::string excerpt(std::string_view cell) {
  return cell_text(cut_between_letters(cell, 40));
}

}  // namespace cp
