#include "data/reading/options.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "core/message.hpp"

namespace cp {
namespace {

char letter_of(const Value& option) {
  return option.is_text() && !option.text().empty() ? option.text()[0] : '\0';
}

template <class Enum>
std::vector<std::pair<std::string, Enum>> by_title(const Value& option,
                                                   std::span<const char* const> names) {
  std::vector<std::pair<std::string, Enum>> chosen;
  if (option.is_none()) return chosen;
  for (const auto& [title, word] : option.record()) {
    if (const auto value = named<Enum>(word, names)) chosen.emplace_back(title, *value);
  }
  return chosen;
}

std::optional<std::vector<double>> numbers_of(const Value& option) {
  if (option.is_none()) return std::nullopt;
  return numbers_in(option);
}

std::optional<int> lines_of(const Value& option) {
  if (!option.is_number()) return std::nullopt;
  return static_cast<int>(std::clamp(option.number(), 0.0, 1e8));
}

}  // namespace

ReadingOptions::ReadingOptions(const Record& given)
    : separator(letter_of(given["separator"])),
      bare(given["bare"].flag()),
      skip(lines_of(given["skip"])),
      header_rows(lines_of(given["header"])),
      decimal(letter_of(given["decimal"])),
      totals(numbers_of(given["totals"])),
      missing_codes(numbers_of(given["missing_codes"])),
      kinds(by_title<Column::Kind>(given["kinds"], kColumnKindNames)),
      roles(by_title<ColumnRole>(given["roles"], kColumnRoles)),
      logs(texts_in(given["log"])),
      date_order(named<DateOrder>(given["date_order"], kDateOrders)),
      gaps(named<Gaps>(given["missing"], kGaps).value_or(Gaps::drop)),
      drop_wild(given["wild"].is("drop")),
      keep_hidden(given["hidden"].is("keep")),
      brief(given["brief"].flag()) {
  if (!given["header"].is_none()) has_header = given["header"].flag();
  if (!given["kilometres"].is_none()) kilometres = given["kilometres"].flag();
  for (const double line : numbers_in(given["hidden_lines"]))
    hidden_lines.push_back(line >= 0 && line < 1e9 ? static_cast<int>(line) : -1);
  if (const Value& stored = given["like"]; !stored.is_none()) like = read_encoding(stored);
  if (const Value& lines = given["own_lines"]; lines.is_array()) own_lines = lines.integers();
  if (given["hints"].kind() != Value::Kind::list) return;
  for (const Value& each : given["hints"].list()) {
    const Record& hint = each.record();
    hints.push_back({.kind = named<Column::Kind>(hint["kind"], kColumnKindNames),
                     .label = hint["label"].flag(),
                     .hidden = hint["hidden"].flag(),
                     .written = hint["written"].flag()});
  }
}

std::vector<double> numbers_in(const Value& list) {
  if (list.is_none()) return {};
  if (list.kind() == Value::Kind::reals) return list.reals();
  if (list.is_array()) return {list.integers().begin(), list.integers().end()};
  std::vector<double> numbers;
  numbers.reserve(list.list().size());
  for (const Value& item : list.list()) numbers.push_back(item.number());
  return numbers;
}

std::vector<std::string> texts_in(const Value& list) {
  std::vector<std::string> texts;
  if (list.is_none() || (list.is_array() && list.shape()[0] == 0)) return texts;
  texts.reserve(list.list().size());
  for (const Value& item : list.list()) texts.push_back(item.text());
  return texts;
}

Value list_value(const std::vector<std::string>& texts) {
  return Value::List(texts.begin(), texts.end());
}

void refuse_table(const char* key, Record values) {
  throw Error(Error::kInvalidData, {key, std::move(values)});
}

}  // namespace cp
