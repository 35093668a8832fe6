#include "app/client/timeline.hpp"

#include <algorithm>

namespace cp::inline app {

void Timeline::play(Track& track) {
  if (track.step() >= track.steps) track.seek(0), read_.clear();
  playing_ = true;
  since_ = -1;
}

void Timeline::seek(Track& track, int step) {
  pause();
  track.seek(std::max(step, 0));
}

double Timeline::seconds_per_step(const Track& track) const {
  constexpr double kReading = 3;
  const bool fresh = track.shot.step > 0 && !read_.contains(track.shot.caption.message.key);
  return (fresh ? kReading : std::min(0.8, 20.0 / std::max(track.steps, 1))) / presentation_.speed;
}

void Timeline::tick(Track& track, double now) {
  if (!playing_ || !track.settled()) return;
  if (track.step() >= track.steps) return pause();
  if (since_ < 0) since_ = now;
  const double each = seconds_per_step(track);
  const double elapsed = now - since_;
  if (elapsed < each) return;
  // Time spent off screen or waiting for the worker is not made up for.
  constexpr double kMostCatchUp = 0.1;
  const int ahead = std::max(1, static_cast<int>(std::min(elapsed, kMostCatchUp) / each));
  since_ = elapsed > each + kMostCatchUp ? now : since_ + ahead * each;
  read_.insert(track.shot.caption.message.key);
  track.seek(track.step() + ahead);
}

}  // namespace cp::inline app
