#pragma once

#include <bit>
#include <cstdint>
#include <tuple>

namespace cp::inline parallel {

/// A pointer to a function or a constant, as a field. All workers run one module, so it means the
/// same in each.
template <class Pointer>
class Address {
 public:
  Address(Pointer pointer = nullptr) : number_(std::bit_cast<std::uintptr_t>(pointer)) {}

  Pointer get() const { return std::bit_cast<Pointer>(number_); }
  auto fields() { return std::tie(number_); }

 private:
  std::uintptr_t number_;
};

}  // namespace cp::inline parallel
