#include "protocol/records.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/text.hpp"

namespace cp::inline protocol {
namespace {

void require(bool sound) {
  if (!sound) throw std::logic_error("a field is not as its struct has it");
}

int whole(double number) {
  constexpr double kMost = 1e9;
  return static_cast<int>(number > -kMost ? std::min(number, kMost) : -kMost);
}

}  // namespace

std::string_view take_key(std::string_view& keys) {
  return take_until(keys, ", ");
}

int place_of_word(const Value& word, std::span<const char* const> words) {
  const auto found = std::ranges::find(words, word.text());
  require(found != words.end());
  return static_cast<int>(found - words.begin());
}

const Value::List& items_of(const Value& list) {
  static const Value::List none;
  return list.is_array() && list.shape()[0] == 0 ? none : list.list();
}

void read_into(const Value& value, Value& item) {
  item = value;
}

void read_into(const Value& value, Record& item) {
  item = value.record();
}

void read_into(const Value& value, bool& item) {
  require(value.kind() == Value::Kind::flag || value.is_number());
  item = value.flag();
}

void read_into(const Value& value, double& item) {
  require(value.is_number());
  item = value.number();
}

void read_into(const Value& value, int& item) {
  require(value.is_number());
  item = whole(value.number());
}

void read_into(const Value& value, std::string& item) {
  item = value.text();
}

void read_into(const Value& value, char& item) {
  item = value.text()[0];
}

void read_into(const Value& value, std::vector<double>& items) {
  if (value.kind() == Value::Kind::reals) {
    items = value.reals();
  } else if (value.is_array()) {
    items.assign(value.integers().begin(), value.integers().end());
  } else {
    read_into<double>(value, items);
  }
}

void read_into(const Value& value, std::vector<int>& items) {
  if (value.kind() == Value::Kind::integers) {
    items = value.integers();
  } else if (value.is_array()) {
    items.resize(value.reals().size());
    std::ranges::transform(value.reals(), items.begin(), whole);
  } else {
    read_into<int>(value, items);
  }
}

void read_into(const Value& value, Message& item) {
  item = {value.record()["key"].text(), value.record()["values"].record()};
  require(item.key.starts_with("table.") || item.key.starts_with("share.error."));
  for (const Field& field : item.values) require(field.value.is_text() || field.value.is_number());
}

Value list_value(const std::vector<std::string>& texts) {
  return Value::List(texts.begin(), texts.end());
}

}  // namespace cp::inline protocol
