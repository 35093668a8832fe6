#pragma once

#include <string>

#include "ui/draw/painter.hpp"

namespace cp::inline ui {

/// Paints into the text of an SVG file. Text stays text, and is measured by another painter.
class SvgPainter final : public Painter {
 public:
  SvgPainter(Pixel size, Painter& ruler);
  std::string finish() { return std::move(text_ += "</svg>\n"); }

  void line(std::span<const Pixel> corners, Colour colour, float width, bool closed) override;
  void polygon(std::span<const Pixel> corners, Colour colour, bool smooth) override;
  void box(const Box& box, Colour colour, float rounding) override;
  void disc(Pixel centre, float radius, Colour colour) override;
  void ring(Pixel centre, float radius, Colour colour, float width) override;
  void text(Pixel at, std::string_view text, Colour colour, TextStyle style, float anchor) override;
  float width(std::string_view text, TextStyle style) override { return ruler_.width(text, style); }
  void dots(Dots dots) override;
  void heat_layer(HeatLayer heat_layer) override;
  void push_clip(const Box& box) override;
  void pop_clip() override { text_ += "</g>\n"; }

 private:
  /// Appends `pattern`, with the next of `numbers` in place of each `%`.
  void put(std::string_view pattern, std::initializer_list<float> numbers = {});
  /// The attributes of a `fill` or a `stroke`.
  void put_colour(const std::string& part, Colour colour);
  void put_corners(std::span<const Pixel> corners);
  void end_dot(const Dots& dots, Colour colour, Role shape);
  void end_filled(Colour colour);
  void end_stroked(Colour colour, float width);

  Pixel size_;
  Painter& ruler_;
  std::string text_;
  int clips_ = 0;
};

}  // namespace cp::inline ui
