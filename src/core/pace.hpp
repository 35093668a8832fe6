#pragma once

#include <cstdint>

namespace cp {

/// For a loop whose turns all cost about one cache miss.
inline constexpr int kTurnsBetweenCheckpoints = 1 << 16;

/// Counts distance computations, to space the checkpoints of a loop whose turns differ in cost.
class Pace {
 public:
  void add(int distances, int columns) {
    work_ += static_cast<std::int64_t>(distances) * (columns + kOverhead);
  }

  /// True about once a millisecond of counted work.
  bool due() {
    if (work_ < kInterval) return false;
    work_ = 0;
    return true;
  }

  /// The same, after counting other work: about this many multiplications.
  bool due(double multiplications) {
    work_ += static_cast<std::int64_t>(multiplications);
    return due();
  }

 private:
  static constexpr int kOverhead = 6;
  static constexpr int kInterval = 1 << 20;

  std::int64_t work_ = 0;
};

}  // namespace cp
