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
std::optional<Enum> named(const Value& word, std::span<const char* const> names) {
  for (int i = 0; i < count(names); ++i) {
    if (word.is(names[i])) return static_cast<Enum>(i);
  }
  return std::nullopt;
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
  if (option.kind() != Value::Kind::reals) return std::nullopt;
  return option.reals();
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
      gaps(named<Gaps>(given["missing"], std::array{"drop", "fill", "zero"}).value_or(Gaps::drop)),
      drop_wild(given["wild"].is("drop")),
      keep_hidden(given["hidden"].is("keep")),
      brief(given["brief"].flag()) {
  if (!given["header"].is_none()) has_header = given["header"].flag();
  if (!given["kilometres"].is_none()) kilometres = given["kilometres"].flag();
  if (given["hidden_lines"].is_array()) hidden_lines = given["hidden_lines"].integers();
  if (const Value& lines = given["own_lines"]; lines.is_array()) own_lines = lines.integers();
  if (given["hints"].is_none()) return;
  for (const Value& each : given["hints"].list()) {
    const Record& hint = each.record();
    hints.push_back({.kind = named<Column::Kind>(hint["kind"], kColumnKindNames),
                     .label = hint["label"].flag(),
                     .hidden = hint["hidden"].flag(),
                     .written = hint["written"].flag()});
  }
}

void refuse_table(const char* key, Record values) {
  throw Error(Error::kInvalidData, {key, std::move(values)});
}

}  // namespace cp
