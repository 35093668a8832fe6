#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <variant>
#include <vector>

#include "core/value.hpp"

// Bytes between the page and the worker. Both ends come from one build, so there is no schema and
// no version; nothing that users store or send is in this form. A struct takes part by listing its
// members in `fields()`.
namespace cp::inline protocol {

using Bytes = std::vector<std::uint8_t>;

/// Takes each large array in turn, or fills it, in place of the bytes. That saves a copy.
using Freight = std::function<void(std::span<std::uint8_t>)>;

/// Writes or reads, through the same calls, so that the two cannot disagree.
class Wire {
 public:
  Wire(Bytes& out, const Freight& freight) : out_(&out), freight_(freight) {}
  Wire(std::span<const std::uint8_t> in, const Freight& freight) : in_(in), freight_(freight) {}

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

  template <class... Kinds>
  void pass(std::variant<Kinds...>& item) {
    int index = static_cast<int>(item.index());
    pass(index);
    int at = 0;
    const auto pass_if_chosen = [&]<class Kind>(Kind blank) {
      if (at++ != index) return;
      if (out_ == nullptr) item = std::move(blank);
      pass(*std::get_if<Kind>(&item));
    };
    (pass_if_chosen(Kinds{}), ...);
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
  const Freight& freight_;
};

template <class T>
Bytes encode(T item, const Freight& freight = {}) {
  Bytes bytes;
  Wire(bytes, freight).pass(item);
  return bytes;
}

template <class T>
T decode(std::span<const std::uint8_t> bytes, const Freight& freight = {}) {
  T item;
  Wire(bytes, freight).pass(item);
  return item;
}

}  // namespace cp::inline protocol
