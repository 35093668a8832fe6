#pragma once

#include "core/parameter.hpp"

namespace cp::inline protocol {

/// Maps a slider's travel, from 0 to 1, to values that read well.
struct SliderScale {
  double low = 0;
  double high = 1;
  bool logarithmic = false;
  bool whole = false;

  double fraction(double value) const;
  double value(double fraction) const;
  /// The value some arrow-key presses away.
  double nudged(double value, int presses) const;
};

/// The range of a parameter's slider for this data.
SliderScale slider_scale(const Parameter& parameter, double longest_side);

}  // namespace cp::inline protocol
