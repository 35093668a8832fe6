#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "core/value.hpp"

// Bytes between the page and the worker. Both ends come from one build, so there is no schema and
// no version; nothing that users store or send is in this form. A struct takes part by listing its
// members in `fields()`.
namespace cp {

using Bytes = std::vector<std::uint8_t>;

/// Writes or reads, through the same calls, so that the two cannot disagree.
class Wire {
 public:
  explicit Wire(Bytes& out) : out_(&out) {}
  explicit Wire(std::span<const std::uint8_t> in) : in_(in) {}

  template <class T>
  void pass(T& item) {
    if constexpr (std::is_scalar_v<T>) {
      pass_bytes(&item, sizeof item);
    } else {
      std::apply([this](auto&... field) { (this->pass(field), ...); }, item.fields());
    }
  }

  template <class T>
  void pass(std::vector<T>& items) {
    pass_items(items);
  }

  void pass(std::string& text) { pass_items(text); }
  void pass(Matrix& matrix);
  void pass(Value& value);
  void pass(Record& record);

 private:
  template <class Items>
  void pass_items(Items& items) {
    int size = count(items);
    pass(size);
    items.resize(size);
    if constexpr (std::is_scalar_v<typename Items::value_type>) {
      pass_bytes(items.data(), items.size() * sizeof(typename Items::value_type));
    } else {
      for (auto& item : items) pass(item);
    }
  }

  template <class T>
  T pass_part(const Value& value, const T& (Value::*part)() const);
  void pass_bytes(void* bytes, std::size_t size);

  Bytes* out_ = nullptr;
  std::span<const std::uint8_t> in_;
};

template <class T>
Bytes encode(T item) {
  Bytes bytes;
  Wire(bytes).pass(item);
  return bytes;
}

template <class T>
T decode(std::span<const std::uint8_t> bytes) {
  T item;
  Wire(bytes).pass(item);
  return item;
}

}  // namespace cp
