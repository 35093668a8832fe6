#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "ui/draw/dots.hpp"
#include "ui/draw/heat_layer.hpp"

namespace cp::inline ui {

struct TextStyle {
  /// In CSS pixels.
  float size = 14;
  bool bold = false;
};

inline constexpr TextStyle kBody{14};
inline constexpr TextStyle kStrong{14, true};
inline constexpr TextStyle kSmall{12.5F};
inline constexpr TextStyle kTiny{11.5F};

/// Where along a text its anchor lies.
inline constexpr float kLeft = 0;
inline constexpr float kMiddle = 0.5F;
inline constexpr float kRight = 1;

/// All that plots, charts and widgets draw with, in CSS pixels.
class Painter {
 public:
  virtual ~Painter() = default;

  virtual void line(std::span<const Pixel> corners, Colour colour, float width, bool closed) = 0;
  /// Polygons that are not `smooth` are convex, and meet their neighbours without a seam.
  virtual void polygon(std::span<const Pixel> corners, Colour colour, bool smooth) = 0;
  virtual void box(const Box& box, Colour colour, float rounding) = 0;
  virtual void disc(Pixel centre, float radius, Colour colour) = 0;
  virtual void ring(Pixel centre, float radius, Colour colour, float width) = 0;
  /// `at.y` is the middle of the line.
  virtual void text(Pixel at, std::string_view text, Colour colour, TextStyle style,
                    float anchor) = 0;
  virtual float width(std::string_view text, TextStyle style) = 0;
  virtual void dots(Dots dots) = 0;
  virtual void heat_layer(HeatLayer heat_layer) = 0;
  /// For the screen alone: an exported drawing leaves it out.
  virtual void add(std::unique_ptr<Layer> /*layer*/) {}
  virtual void push_clip(const Box& box) = 0;
  virtual void pop_clip() = 0;

  void segment(Pixel from, Pixel to, Colour colour, float width = 1);
  void dashes(Pixel from, Pixel to, Colour colour, float width = 1);
  /// A box with a one-pixel edge.
  void card(const Box& box, Colour fill, Colour edge, float rounding);
};

}  // namespace cp::inline ui
