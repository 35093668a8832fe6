#pragma once

#include "app/client/track.hpp"

namespace cp::inline app {

/// Plays a track's steps.
class Timeline {
 public:
  explicit Timeline(const Presentation& presentation) : presentation_(presentation) {}

  /// From the start, if the track is at its end.
  void play(Track& track);
  void pause() { playing_ = false; }
  void toggle(Track& track) { playing_ ? pause() : play(track); }
  /// Pauses there.
  void seek(Track& track, int step);
  /// Moves on when the step on show has had its time.
  void tick(Track& track, double now);

  bool playing() const { return playing_; }
  /// The step on show gets time to be read if its kind of sentence is new. Repeats hurry, so that a
  /// long run is over in about half a minute.
  double seconds_per_step(const Track& track) const;

 private:
  const Presentation& presentation_;
  bool playing_ = false;
  /// The keys of the sentences that have had their time.
  std::set<std::string> read_;
  /// When the wanted step was asked for; negative until the first tick that sees it.
  double since_ = -1;
};

}  // namespace cp::inline app
