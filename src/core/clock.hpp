#pragma once

#include <chrono>

namespace cp {

/// For sharing out time; only differences mean anything.
inline double now_ms() {
  const auto time = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::milli>(time).count();
}

}  // namespace cp
