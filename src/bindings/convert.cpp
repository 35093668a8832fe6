#include "bindings/convert.hpp"

#include <emscripten/em_js.h>

#include <algorithm>
#include <cstring>
#include <string>

#include "bindings/loan.hpp"
#include "core/message.hpp"
#include "core/pick.hpp"

// clang-format off
EM_JS(bool, are_plain_texts, (emscripten::EM_VAL list), {
  return Emval.toValue(list).findIndex((item) => typeof item != 'string' || item.includes('\0')) < 0;
})
// clang-format on

namespace cp {
namespace {

using emscripten::val;

bool is_typed_array(const val& value) {
  return val::global("ArrayBuffer").call<bool>("isView", value);
}

/// Only ui.wasm has the class.
bool is_loan(const val& value) {
  const val loans = val::module_property("Loan");
  return !loans.isUndefined() && value.instanceof(loans);
}

/// Embind converts a text a letter at a time, which takes seconds for a table's cells.
constexpr std::size_t kLongText = 10'000;
constexpr std::size_t kRawText = 250'000;
/// A list of this many texts crosses as one, with a zero after each, unless they hold zeros.
constexpr int kManyTexts = 1000;

std::string text_of_bytes(const val& bytes) {
  // It comes through a small buffer, because filling the text first would take longer.
  const auto size = bytes["length"].as<std::size_t>();
  std::vector<std::uint8_t> piece(std::min<std::size_t>(size, 65'536));
  std::string text;
  text.reserve(size);
  for (std::size_t from = 0; from < size; from += piece.size()) {
    view_of(piece).call<void>("set", bytes.call<val>("subarray", from, from + piece.size()));
    text.append(reinterpret_cast<const char*>(piece.data()), std::min(piece.size(), size - from));
  }
  return text;
}

std::string text_from_js(const val& text) {
  if (text["length"].as<std::size_t>() < kLongText) return text.as<std::string>();
  return text_of_bytes(val::global("TextEncoder").new_().call<val>("encode", text));
}

val text_to_js(const std::string& text, bool raw) {
  if (text.size() < kLongText) return val(text);
  val object = val::object();
  if (raw && text.size() >= kRawText) {
    const std::span bytes(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
    object.set("utf8", view_of(bytes).call<val>("slice"));
    return object;
  }
  object.set("ignoreBOM", true);
  return val::global("TextDecoder").new_(val("utf-8"), object).call<val>("decode", view_of(text));
}

Value::List list_from_js(const val& array) {
  const int size = array["length"].as<int>();
  Value::List list;
  list.reserve(size);
  if (size >= kManyTexts && are_plain_texts(array.as_handle())) {
    const std::string all = text_from_js(array.call<val>("join", std::string(1, '\0')));
    for (const char* text = all.c_str(); count(list) < size; text += std::strlen(text) + 1)
      list.emplace_back(text);
  }
  for (int i = count(list); i < size; ++i) list.push_back(from_js(array[i]));
  return list;
}

val list_to_js(const Value::List& list, bool raw) {
  const auto plain = [](const Value& item) {
    return item.is_text() && item.text().find('\0') == std::string::npos;
  };
  if (count(list) >= kManyTexts && std::ranges::all_of(list, plain)) {
    std::string all;
    for (const Value& item : list) all.append(item.text().c_str(), item.text().size() + 1);
    return text_to_js(all, false).call<val>("split", std::string(1, '\0'), count(list));
  }
  val array = val::array();
  for (const Value& item : list) array.call<void>("push", to_js(item, raw));
  return array;
}

Value array_from_js(const val& data, std::vector<int> shape) {
  double cells = shape.empty() ? -1 : 1;
  for (const int side : shape) cells = side < 0 || cells < 0 ? -1 : cells * side;
  const auto length = data["length"].as<double>();
  if (cells != length) {
    throw Error(Error::kInvalidData, {"error.data_length", {{"length", length}, {"shape", shape}}});
  }
  if (data.instanceof(val::global("Int32Array")))
    return {vector_from_js<int>(data), std::move(shape)};
  return {vector_from_js<double>(data), std::move(shape)};
}

val array_to_js(const val& data, const std::vector<int>& shape) {
  if (shape.size() == 1) return data;
  val array = val::object();
  array.set("data", data);
  array.set("shape", val::global("Array").call<val>("from", vector_to_js(shape)));
  return array;
}

}  // namespace

Record record_from_js(const val& object) {
  Record record;
  if (object.isUndefined()) return record;
  const val keys = val::global("Object").call<val>("keys", object);
  for (int i = 0, n = keys["length"].as<int>(); i < n; ++i) {
    const val value = object[keys[i]];
    if (!value.isUndefined()) record.set(keys[i].as<std::string>(), from_js(value));
  }
  return record;
}

Value from_js(const val& value) {
  if (value.isNull() || value.isUndefined()) return {};
  if (value.isTrue() || value.isFalse()) return value.isTrue();
  if (value.isNumber()) return value.as<double>();
  if (value.isString()) return text_from_js(value);
  if (is_typed_array(value)) return array_from_js(value, {value["length"].as<int>()});
  if (value.isArray()) return list_from_js(value);
  if (is_typed_array(value["data"]) && value["shape"].isArray()) {
    return array_from_js(value["data"], vector_from_js<int>(value["shape"]));
  }
  if (is_typed_array(value["places"])) {
    return pick(from_js(value["texts"]).list(), vector_from_js<int>(value["places"]));
  }
  if (value["utf8"].instanceof(val::global("Uint8Array"))) return text_of_bytes(value["utf8"]);
  if (is_loan(value)) return value.as<LentValue>().value;
  return record_from_js(value);
}

val to_js(const Value& value, bool raw) {
  switch (value.kind()) {
    case Value::Kind::none:
      return val::null();
    case Value::Kind::flag:
      return val(value.flag());
    case Value::Kind::number:
      return val(value.number());
    case Value::Kind::text:
      return text_to_js(value.text(), raw);
    case Value::Kind::reals:
      return array_to_js(vector_to_js(value.reals()), value.shape());
    case Value::Kind::integers:
      return array_to_js(vector_to_js(value.integers()), value.shape());
    case Value::Kind::list:
      return list_to_js(value.list(), raw);
    default: {
      val object = val::object();
      for (const Field& field : value.record()) object.set(field.name, to_js(field.value, raw));
      return object;
    }
  }
}

}  // namespace cp
