#include "ui/draw/screen_painter.hpp"

#include <imgui.h>

#include <cfloat>

#include "ui/draw/browser_text.hpp"

namespace cp::inline ui {
namespace {

ImDrawList& list() {
  return *ImGui::GetWindowDrawList();
}

/// ImGui sizes a font by its line, and CSS by its em.
float line_height(TextStyle style) {
  return std::round(style.size * 1.19F);
}

float run_width(const TextRun& run, ImFont& font, TextStyle style) {
  if (run.foreign) return BrowserText::width(run.text, style);
  return font
      .CalcTextSizeA(line_height(style), FLT_MAX, 0, run.text.data(),
                     run.text.data() + run.text.size())
      .x;
}

void trace(std::span<const Pixel> corners) {
  for (const Pixel corner : corners) list().PathLineToMergeDuplicate({corner.x, corner.y});
}

// ImGui's smooth edges lie outside only if the corners go clockwise.
bool clockwise(std::span<const Pixel> corners) {
  double area = 0;
  Pixel last = corners.back();
  for (const Pixel corner : corners)
    area += static_cast<double>(last.x - corner.x) * (last.y + corner.y), last = corner;
  return area >= 0;
}

int sides_for(float radius) {
  return static_cast<int>(std::clamp(8 * std::sqrt(radius), 12.0F, 400.0F));
}

}  // namespace

void ScreenPainter::line(std::span<const Pixel> corners, Colour colour, float width, bool closed) {
  trace(corners);
  list().PathStroke(colour, closed ? ImDrawFlags_Closed : ImDrawFlags_None, width);
}

void ScreenPainter::polygon(std::span<const Pixel> corners, Colour colour, bool smooth) {
  if (corners.size() < 3) return;
  trace(corners);
  if (!clockwise(corners)) std::reverse(list()._Path.begin(), list()._Path.end());
  if (smooth) return list().PathFillConcave(colour);
  list().Flags &= ~ImDrawListFlags_AntiAliasedFill;
  list().PathFillConvex(colour);
  list().Flags |= ImDrawListFlags_AntiAliasedFill;
}

void ScreenPainter::box(const Box& box, Colour colour, float rounding) {
  if (box.width() <= 0 || box.height() <= 0) return;
  list().AddRectFilled({box.left, box.top}, {box.right, box.bottom}, colour, rounding);
}

void ScreenPainter::disc(Pixel centre, float radius, Colour colour) {
  list().AddCircleFilled({centre.x, centre.y}, radius, colour, sides_for(radius));
}

void ScreenPainter::ring(Pixel centre, float radius, Colour colour, float width) {
  // ImGui draws half a pixel inside the radius.
  list().AddCircle({centre.x, centre.y}, radius + 0.5F, colour, sides_for(radius), width);
}

void ScreenPainter::text(Pixel at, std::string_view text, Colour colour, TextStyle style,
                         float anchor) {
  if (text.empty()) return;
  ImFont& font = style.bold ? *bold_ : *regular_;
  const float size = line_height(style);
  const float top = std::floor(at.y - size / 2);
  float left = std::round(anchor == kLeft ? at.x : at.x - anchor * width(text, style));
  for (const TextRun& run : text_runs(text, font)) {
    const char* const end = run.text.data() + run.text.size();
    if (run.foreign) {
      const Pixel baseline{left, top + std::round(font.GetFontBaked(size)->Ascent)};
      add(std::make_unique<BrowserText>(baseline, run.text, colour, style));
    } else {
      list().AddText(&font, size, {left, top}, colour, &run.text.front(), end);
    }
    if (end < text.data() + text.size()) left += std::round(run_width(run, font, style));
  }
}

float ScreenPainter::width(std::string_view text, TextStyle style) {
  ImFont& font = style.bold ? *bold_ : *regular_;
  float sum = 0;
  for (const TextRun& run : text_runs(text, font)) sum += run_width(run, font, style);
  return sum;
}

void ScreenPainter::push_clip(const Box& box) {
  ImGui::PushClipRect({box.left, box.top}, {box.right, box.bottom}, true);
}

void ScreenPainter::pop_clip() {
  ImGui::PopClipRect();
}

void ScreenPainter::add(std::unique_ptr<Layer> layer) {
  list().AddCallback([](const ImDrawList*, const ImDrawCmd*) {}, layer.get());
  layers_.push_back(std::move(layer));
}

}  // namespace cp::inline ui
