#include "app/attributes/value_text.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "core/message.hpp"
#include "core/text.hpp"
#include "core/validate.hpp"
#include "texts/numbers.hpp"

namespace cp::inline app {
namespace {

constexpr std::string_view kSpace = " \t\r\n";

/// The number that the whole word spells, or else the word.
Value number_or_text(std::string_view word) {
  const std::string text(word);
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  return !text.empty() && end == text.c_str() + text.size() ? Value(number) : Value(text);
}

/// Rewrites JSON rows, and rows with spaces around their commas, as "1,2 3,4".
std::string plain_rows(std::string_view text) {
  std::string rows;
  bool gap = false;
  bool closed = false;
  for (const char c : text) {
    if (c == ']' || c == ')') {
      closed = true;
    } else if (c == '[' || c == '(' || c == ';' || kSpace.find(c) != std::string_view::npos) {
      gap = true;
    } else if (c != ',' || !closed) {
      if (!rows.empty() && (closed || (gap && c != ',' && rows.back() != ','))) rows += ' ';
      rows += c;
      gap = closed = false;
    }
  }
  return rows;
}

Matrix parse_rows(const std::string& name, std::string_view text) {
  Matrix rows;
  for (const std::string& line : split(plain_rows(text), " ")) {
    int column = 0;
    for (std::size_t at = 0; at <= line.size(); ++column) {
      const std::size_t end = std::min(line.find(',', at), line.size());
      const Value cell = number_or_text(std::string_view(line).substr(at, end - at));
      if (cell.is_text()) {
        throw Error(Error::kInvalidData, {"error.cell",
                                          {{"name", name},
                                           {"row", rows.rows},
                                           {"column", column},
                                           {"value", '"' + cell.text() + '"'}}});
      }
      rows.data.push_back(cell.number());
      at = end + 1;
    }
    if (rows.rows > 0 && column != rows.cols) {
      throw Error(
          Error::kInvalidData,
          {"error.ragged",
           {{"name", name}, {"row", rows.rows}, {"columns", column}, {"expected", rows.cols}}});
    }
    rows.cols = column;
    ++rows.rows;
  }
  return rows;
}

Value parse_unchecked(const Parameter& parameter, std::string_view text) {
  const std::string word = lower_case(text);
  if (std::ranges::count(parameter.choices, word) > 0) return word;
  if (word == "none" || word == "null") return {};
  if (parameter.accepts(takes::flag) && (word.empty() || word == "true" || word == "false"))
    return word != "false";
  Value single = number_or_text(text);
  const bool scalar = single.is_number() && parameter.accepts(takes::integer | takes::real);
  const bool wordy =
      single.is_text() && !word.empty() && std::isalpha(static_cast<unsigned char>(word[0])) != 0;
  if (scalar || wordy || !parameter.accepts(takes::vector | takes::matrix)) return single;

  Matrix rows = parse_rows(parameter.name, text);
  // A flat JSON list is a column, as it is with spaces.
  if (text.starts_with('[') && std::ranges::count(text, '[') == 1) std::swap(rows.rows, rows.cols);
  const bool line = std::min(rows.rows, rows.cols) == 1;
  if (line && !parameter.accepts(takes::matrix)) return std::move(rows.data);
  return rows;
}

}  // namespace

Value parse_value(const Parameter& parameter, std::string_view text) {
  return checked(parameter, parse_unchecked(parameter, trimmed(text)));
}

Value read_value(const Parameter& parameter, const Value& given) {
  // No text spells an empty array, so it could not be written back.
  if (given.is_array() && given.shape()[0] == 0)
    throw Error(Error::kInvalidParameter, {"error.empty", {{"name", parameter.name}}});
  if (given.is_text()) return parse_value(parameter, given.text());
  // Nor does any spell a record, such as the library takes for `metric_params`.
  Parameter writable = parameter;
  writable.types &= ~(takes::graph | takes::options);
  return checked(writable, given);
}

std::string value_text(const Value& value) {
  if (value.is_none()) return "none";
  if (value.is_text()) return value.text();
  if (value.is_number()) return exact_number(value.number());
  if (!value.is_array()) return value.flag() ? "true" : "false";
  const Matrix& rows = value.matrix();
  std::string text;
  for (int at = 0; at < count(rows.data); ++at) {
    if (at > 0) text += at % rows.cols == 0 ? ' ' : ',';
    text += exact_number(rows.data[at]);
  }
  // One number alone would read back as a scalar.
  return count(rows.data) == 1 ? '[' + text + ']' : text;
}

}  // namespace cp::inline app
