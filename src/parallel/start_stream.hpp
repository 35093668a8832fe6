#pragma once

#include <climits>
#include <tuple>
#include <utility>
#include <vector>

#include "core/random.hpp"

namespace cp::inline parallel {

/// A field of a job whose tasks are restarts that draw from one stream in turn. What a start draws
/// must not depend on its outcome, so that a worker can skip the starts of others.
class StartStream {
 public:
  StartStream() = default;
  explicit StartStream(const RandomState& random) : first_(random.get_state()) {}

  /// Whether this worker has finished an earlier start, and begun none since.
  bool continues(int start) const { return reached_ <= start; }

  /// The stream as `start` finds it. `skip(random)` draws what one start does.
  template <class Skip>
  RandomState& begin(int start, const Skip& skip) {
    if (!continues(start)) {
      random_.set_state(first_);
      reached_ = 0;
    }
    for (int at = std::exchange(reached_, INT_MAX); at < start; ++at) skip(random_);
    return random_;
  }
  void end(int start) { reached_ = start + 1; }

  auto fields() { return std::tie(first_); }

 private:
  std::vector<int> first_;
  RandomState random_{0};
  int reached_ = INT_MAX;
};

}  // namespace cp::inline parallel
