#include "texts/texts.hpp"

#include <algorithm>
#include <cmath>

#include "core/rounding.hpp"
#include "core/text.hpp"
#include "texts/numbers.hpp"

namespace cp {
namespace {

constexpr int kLongestArray = 6;
constexpr int kLongestList = 24;

template <class Items>
std::string join(const Items& items, int most, bool exact) {
  std::string text;
  for (int i = 0; i < std::min(count(items), most); ++i) {
    text += (i > 0 ? ", " : "") + show(items[i], exact);
  }
  return count(items) > most ? text + ", …" : text;
}

std::vector<double> without_noise(std::vector<double> place) {
  double largest = 0;
  for (const double x : place) largest = std::isinf(x) ? largest : std::max(largest, std::abs(x));
  for (double& x : place) x = cp::without_noise(x, largest);
  return place;
}

std::string point_names(const Value& rows, const Texts::Names& names) {
  Value::List parts;
  if (rows.kind() == Value::Kind::integers) {
    for (const int row : rows.integers()) parts.emplace_back(point_names(row, names));
  } else if (rows.kind() == Value::Kind::list) {
    for (const Value& group : rows.list())
      parts.emplace_back('{' + point_names(group, names) + '}');
  } else {
    const int row = rows.integer();
    return row >= 0 && row < count(names) && !names[row].empty() ? names[row] : show(rows, true);
  }
  return show(parts);
}

}  // namespace

std::string show(const Value& value, bool exact) {
  switch (value.kind()) {
    case Value::Kind::none:
      return "null";
    case Value::Kind::flag:
      return value.flag() ? "true" : "false";
    case Value::Kind::number:
      return exact ? exact_number(value.number()) : readable_number(value.number());
    case Value::Kind::text:
      return value.text();
    case Value::Kind::reals:
      return '(' +
             join(exact ? value.reals() : without_noise(value.reals()), kLongestArray, exact) + ')';
    case Value::Kind::integers:
      return '(' + join(value.integers(), kLongestArray, true) + ')';
    case Value::Kind::list:
      return join(value.list(), kLongestList, exact);
    default:
      return "{…}";
  }
}

Texts::Texts(std::string_view lines) {
  while (!lines.empty()) {
    std::string_view line = take_until(lines, "\n");
    const std::string_view key = take_until(line, "\t");
    templates_.emplace(key, line);
  }
}

std::string Texts::operator[](std::string_view key) const {
  const auto found = templates_.find(key);
  return found == templates_.end() ? std::string(key) : found->second;
}

std::string Texts::lines(std::string_view prefix) const {
  std::string text;
  for (auto each = templates_.lower_bound(prefix);
       each != templates_.end() && each->first.starts_with(prefix); ++each)
    text.append(each->first).append("\t").append(each->second).append("\n");
  return text;
}

std::string Texts::alternatives(const Value& keys) const {
  if (keys.kind() != Value::Kind::list) return (*this)[show(keys)];
  std::string text;
  const int n = count(keys.list());
  for (int i = 0; i < n; ++i) {
    if (i > 0) text += i + 1 < n ? ", " : (*this)["word.or"];
    text += (*this)[show(keys.list()[i])];
  }
  return text;
}

std::string Texts::fill(std::string_view slot, const Record& values, const Names& names) const {
  const std::string_view name = slot.substr(0, slot.find_first_of("!#@|"));
  if (!values.has(name)) return '{' + std::string(slot) + '}';
  const Value& value = values[name];
  std::string_view rest = slot.substr(name.size());
  if (rest == "@") return alternatives(value);
  if (rest == "#") return point_names(value, names);
  if (!rest.starts_with('|')) return show(value, !rest.empty());
  rest.remove_prefix(1);
  const std::string_view singular = take_until(rest, "|");
  return std::string(value.number() == 1 ? singular : rest);
}

std::vector<Span> Texts::spans(const Message& message, const Names& names) const {
  const std::string whole = (*this)[message.key];
  std::vector<Span> spans;
  bool bold = false;
  for (std::string_view rest = whole; !rest.empty(); bold = !bold) {
    std::string text;
    for (std::string_view part = take_until(rest, "**"); !part.empty();) {
      text += take_until(part, "{");
      if (!part.empty()) text += fill(take_until(part, "}"), message.values, names);
    }
    if (!text.empty()) spans.push_back({std::move(text), bold});
  }
  return spans;
}

std::string Texts::plain(const Message& message, const Names& names) const {
  std::string text;
  for (const Span& span : spans(message, names)) text += span.text;
  return text;
}

}  // namespace cp
