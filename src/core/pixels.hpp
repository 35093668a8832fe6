#pragma once

#include <span>

#include "core/value.hpp"

// Pixels as rows to cluster. A strip is a Record of whole lines of a picture:
//
//     pixels         integers, with red in the lowest byte and alpha in the highest
//     width, height  those of the whole picture
//     top            the first line that it holds
namespace cp {

/// Red, green and blue from 0 to 255. With a `position` above 0, x and y follow, scaled so that the
/// picture's longer side is `255 * position` at any resolution.
Matrix pixel_rows(const Record& strip, std::span<const int> places, double position);

constexpr unsigned alpha_of(int pixel) {
  return static_cast<unsigned>(pixel) >> 24U;
}

}  // namespace cp
