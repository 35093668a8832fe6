#pragma once

#include <memory>

#include "protocol/wire.hpp"

namespace cp::inline parallel {

/// How to carry plain data of one type to another worker. All workers run one module, so the
/// address of a `Cargo` or of a function means the same in each.
struct Cargo {
  void (*pass)(Wire& wire, void* item);
  std::shared_ptr<void> (*make)();
};

template <class T>
inline constexpr Cargo kCargo{[](Wire& wire, void* item) { wire.pass(*static_cast<T*>(item)); },
                              []() -> std::shared_ptr<void> { return std::make_shared<T>(); }};

}  // namespace cp::inline parallel
