#include "app/client/timeline.hpp"

#include <algorithm>

namespace cp::inline app {

void Timeline::play(Track& track) {
  if (track.step() >= track.steps) track.seek(0);
  playing_ = true;
  since_ = -1;
}

void Timeline::seek(Track& track, int step) {
  pause();
  track.seek(std::max(step, 0));
}

double Timeline::seconds_per_step(int steps) const {
  return std::min(1.1, 30.0 / std::max(steps, 1)) / presentation_.speed;
}

void Timeline::tick(Track& track, double now) {
  if (!playing_ || !track.settled()) return;
  if (track.step() >= track.steps) return pause();
  if (since_ < 0) since_ = now;
  const double each = seconds_per_step(track.steps);
  const double elapsed = now - since_;
  if (elapsed < each) return;
  // Time spent off screen or waiting for the worker is not made up for.
  constexpr double kMostCatchUp = 0.1;
  const int ahead = std::max(1, static_cast<int>(std::min(elapsed, kMostCatchUp) / each));
  since_ = elapsed > each + kMostCatchUp ? now : since_ + ahead * each;
  track.seek(track.step() + ahead);
}

}  // namespace cp::inline app
