#pragma once

#include <algorithm>

#include "core/run.hpp"

namespace cp {

/// Runs a part of some work. Its own progress becomes that from `from` to `to`, and never falls.
inline Run as_share(double from, double to, Run part) {
  double reached = 0;
  while (part.advance()) {
    reached = std::max(reached, part.progress());
    co_yield Checkpoint{from + (to - from) * reached};
  }
}

}  // namespace cp
