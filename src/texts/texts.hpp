#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/message.hpp"

namespace cp {

struct Span {
  std::string text;
  bool bold = false;
};

/// One language's sentences. In a template:
///
///     {x}               a value, rounded for reading
///     {x!}              the exact number
///     {x#}              the name of the point in row x; rows give "A, B", and a list of them
///                       "{A, B}, {C}"
///     {x@}              the text whose key is x; a list of keys gives "a, b or c"
///     {x|point|points}  the word that suits the number x
///     **bold**
///
/// Values are never read as templates, so users' text stays text.
class Texts {
 public:
  using Names = std::vector<std::string>;

  Texts() = default;
  /// A line for each text: its key, a tab, its template.
  explicit Texts(std::string_view lines);

  bool has(std::string_view key) const { return templates_.contains(key); }
  /// The template itself, or the key if there is none.
  std::string operator[](std::string_view key) const;
  /// Those whose keys begin so, in the form that the constructor reads.
  std::string lines(std::string_view prefix) const;
  /// Points without one of the `names` go by their row number.
  std::vector<Span> spans(const Message& message, const Names& names = {}) const;
  std::string plain(const Message& message, const Names& names = {}) const;

 private:
  std::string fill(std::string_view slot, const Record& values, const Names& names) const;
  std::string alternatives(const Value& keys) const;

  std::map<std::string, std::string, std::less<>> templates_;
};

/// A value as a sentence shows it. Long arrays are cut short.
std::string show(const Value& value, bool exact = false);

}  // namespace cp
