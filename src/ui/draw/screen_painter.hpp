#pragma once

#include <memory>
#include <vector>

#include "ui/draw/painter.hpp"

struct ImFont;

namespace cp::inline ui {

/// Paints into the current ImGui window. It must outlive the rasterising of its frame.
class ScreenPainter final : public Painter {
 public:
  ScreenPainter(ImFont* regular, ImFont* bold) : regular_(regular), bold_(bold) {}

  void line(std::span<const Pixel> corners, Colour colour, float width, bool closed) override;
  void polygon(std::span<const Pixel> corners, Colour colour, bool smooth) override;
  void box(const Box& box, Colour colour, float rounding) override;
  void disc(Pixel centre, float radius, Colour colour) override;
  void ring(Pixel centre, float radius, Colour colour, float width) override;
  void text(Pixel at, std::string_view text, Colour colour, TextStyle style, float anchor) override;
  float width(std::string_view text, TextStyle style) override;
  void dots(Dots dots) override { add(std::make_unique<Dots>(std::move(dots))); }
  void heat_layer(HeatLayer heat_layer) override {
    add(std::make_unique<HeatLayer>(std::move(heat_layer)));
  }
  void add(std::unique_ptr<Layer> layer) override;
  void push_clip(const Box& box) override;
  void pop_clip() override;

 private:
  ImFont* regular_;
  ImFont* bold_;
  std::vector<std::unique_ptr<Layer>> layers_;
};

}  // namespace cp::inline ui
