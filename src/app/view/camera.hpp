#pragma once

#include <vector>

#include "app/scene/table.hpp"

namespace cp::inline app {

/// A place on the screen, in CSS pixels.
struct Pixel {
  float x = 0;
  float y = 0;

  bool operator==(const Pixel&) const = default;
};

struct Box {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;

  float width() const { return right - left; }
  float height() const { return bottom - top; }
  Pixel centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
  bool holds(Pixel at) const {
    return at.x >= left && at.x < right && at.y >= top && at.y < bottom;
  }
  Box inset(float x, float y) const { return {left + x, top + y, right - x, bottom - y}; }
  /// Each removes a strip from this box, and returns it.
  Box cut_left(float size) { return {std::exchange(left, left + size), top, left, bottom}; }
  Box cut_top(float size) { return {left, std::exchange(top, top + size), right, top}; }
  Box cut_right(float size) { return {right -= size, top, right + size, bottom}; }
  Box cut_bottom(float size) { return {left, bottom -= size, right, bottom + size}; }
  bool operator==(const Box&) const = default;
};

/// The box that reaches so far to each side of a pixel.
inline Box around(Pixel at, float across, float down) {
  return {at.x - across, at.y - down, at.x + across, at.y + down};
}

/// Maps data to the screen, with one scale for both axes so that a circle is a circle.
class Camera {
 public:
  /// Keeps the same ground in view.
  void resize(const Box& box);
  void fit(Place low, Place high);
  /// An empty table gets the square from 0 to 10.
  void fit(const Table& table, Axes axes);
  void pan(Pixel by);
  void zoom(double factor, Pixel about);

  Pixel to_screen(Place place) const;
  Place to_data(Pixel pixel) const;
  /// `to_data`, rounded to the fewest decimals that still tell pixels apart.
  Place snap(Pixel pixel) const;
  /// Pixels per data unit.
  double scale() const { return scale_; }
  Place centre() const { return centre_; }
  const Box& box() const { return box_; }
  /// The part of the box whose ground `fit` would bring back to the same place.
  Box fitted_box() const;

 private:
  void rescale();

  Box box_;
  Place centre_;
  /// The width and height of the ground to keep in view.
  Place reach_{1, 1};
  double scale_ = 1;
};

struct Tick {
  double at = 0;
  std::string text;
};

/// Round numbers from `low` to `high`, at least `least_gap` apart.
std::vector<Tick> ticks(double low, double high, double least_gap);

}  // namespace cp::inline app
