#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/message.hpp"

// What JavaScript sends is read once into a struct, so that a mistyped name does not compile. The
// struct lists its members in `fields()`, as for the wire, and their names in `kKeys`. A field that
// is absent or null leaves its member as it is, and one of the wrong kind throws `logic_error`.
// An enum travels as one of its `words_of`.

/// Both lists, for a struct whose members are named as the record's fields are.
#define CP_RECORD(...)                                    \
  static constexpr std::string_view kKeys = #__VA_ARGS__; \
  auto fields() {                                         \
    return std::tie(__VA_ARGS__);                         \
  }

namespace cp::inline protocol {

/// Takes the first of some names with commas between them.
std::string_view take_key(std::string_view& keys);
/// Throws unless the word is among them.
int place_of_word(const Value& word, std::span<const char* const> words);
/// A stored scene gives an empty list back as an empty array.
const Value::List& items_of(const Value& list);

void read_into(const Value& value, Value& item);
void read_into(const Value& value, Record& item);
void read_into(const Value& value, bool& item);
void read_into(const Value& value, double& item);
/// Whole numbers stop at ±1e9, so that a sum of two does not overflow.
void read_into(const Value& value, int& item);
void read_into(const Value& value, std::string& item);
/// The first letter of a text, or 0.
void read_into(const Value& value, char& item);
/// These two take a list, or an array of either kind.
void read_into(const Value& value, std::vector<double>& items);
void read_into(const Value& value, std::vector<int>& items);
/// It may come from anyone's link, so it can only be about a table or a link.
void read_into(const Value& value, Message& item);

template <class T>
void read_if_given(const Value& value, T& item) {
  if (!value.is_none()) read_into(value, item);
}

template <class T>
void read_fields(const Record& record, T& item) {
  std::string_view keys = T::kKeys;
  std::apply([&](auto&... field) { (read_if_given(record[take_key(keys)], field), ...); },
             item.fields());
}

template <class T>
void read_into(const Value& value, T& item) {
  if constexpr (std::is_enum_v<T>) {
    item = static_cast<T>(place_of_word(value, words_of(item)));
  } else {
    read_fields(value.record(), item);
  }
}

template <class T>
void read_into(const Value& value, std::optional<T>& item) {
  read_into(value, item.emplace(T{}));
}

template <class T>
void read_into(const Value& value, std::vector<T>& items) {
  const Value::List& list = items_of(value);
  items = std::vector<T>(list.size());
  for (int i = 0; i < count(list); ++i) read_into(list[i], items[i]);
}

/// From a record with any names, in its order.
template <class T>
void read_into(const Value& value, std::vector<std::pair<std::string, T>>& items) {
  for (const auto& [name, each] : value.record())
    read_into(each, items.emplace_back(name, T{}).second);
}

template <class T>
T from_value(const Value& value) {
  T item{};
  read_if_given(value, item);
  return item;
}

template <class T>
T from_record(const Record& record) {
  T item{};
  read_fields(record, item);
  return item;
}

/// For a struct whose members each make a `Value`.
template <class T>
Record to_record(T item) {
  Record record;
  std::string_view keys = T::kKeys;
  std::apply([&](auto&... field) { (record.set(take_key(keys), std::move(field)), ...); },
             item.fields());
  return record;
}

Value list_value(const std::vector<std::string>& texts);

template <class T>
Value list_value(const std::vector<T>& items) {
  Value::List list(items.size());
  for (int i = 0; i < count(items); ++i) list[i] = to_record(items[i]);
  return list;
}

}  // namespace cp::inline protocol
