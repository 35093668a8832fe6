#include "ui/draw/browser_text.hpp"

#include <emscripten/val.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <cctype>
#include <optional>

namespace cp::inline ui {
namespace {

using emscripten::val;

bool has_canvas() {
  static const bool has = !val::global("OffscreenCanvas").isUndefined();
  return has;
}

/// A scratch canvas, which keeps nothing from one call to the next.
val& context_for(TextStyle style, int width = 0, int height = 0) {
  static val context = [] {
    val options = val::object();
    options.set("willReadFrequently", true);
    return val::global("OffscreenCanvas").new_(1, 1).call<val>("getContext", val("2d"), options);
  }();
  val canvas = context["canvas"];
  if (canvas["width"].as<int>() < width) canvas.set("width", width);
  if (canvas["height"].as<int>() < height) canvas.set("height", height);
  context.set("font", (style.bold ? "600 " : "") + std::to_string(std::lround(style.size)) +
                          "px sans-serif");
  return context;
}

}  // namespace

std::vector<TextRun> text_runs(std::string_view text, ImFont& font) {
  std::vector<TextRun> runs;
  // Where the text that is in no run yet begins, and where the last run does, if it may still grow.
  std::size_t rest = 0;
  std::optional<std::size_t> open;
  for (std::size_t at = 0, next = 0; at < text.size(); at = next) {
    unsigned letter = static_cast<unsigned char>(text[at]);
    next = at + (letter < 128 ? 1 : ImTextCharFromUtf8(&letter, &text[at], &text.back() + 1));
    if (letter >= 128 && !font.IsGlyphInFont(static_cast<ImWchar>(letter))) {
      if (!open && at > rest) runs.push_back({text.substr(rest, at - rest)});
      if (!open) runs.emplace_back();
      open = open.value_or(at);
      runs.back() = {text.substr(*open, next - *open), true};
      rest = next;
    } else if (letter >= 128 || std::isalpha(static_cast<int>(letter)) != 0) {
      open.reset();
    }
  }
  if (rest < text.size()) runs.push_back({text.substr(rest)});
  return runs;
}

float BrowserText::width(std::string_view text, TextStyle style) {
  // `render` runs in Node, which has no fonts: there a letter gets the room of a square.
  if (!has_canvas())
    return style.size *
           static_cast<float>(ImTextCountCharsFromUtf8(text.data(), text.data() + text.size()));
  return context_for(style).call<val>("measureText", std::string(text))["width"].as<float>();
}

void BrowserText::paint(Surface& surface, Surface::Clip clip) const {
  if (!has_canvas()) return;
  const float reach = width(text_, style_);
  const Surface::Clip own = surface.clip(
      {at_.x - 2, at_.y - 1.5F * style_.size, at_.x + reach + 2, at_.y + 0.7F * style_.size});
  const int left = std::max(own.left, clip.left);
  const int top = std::max(own.top, clip.top);
  const int columns = std::min(own.right, clip.right) - left;
  const int rows = std::min(own.bottom, clip.bottom) - top;
  if (columns <= 0 || rows <= 0) return;

  val& context = context_for(style_, columns, rows);
  const auto level = [&](unsigned shift) { return std::to_string((colour_ >> shift) & 0xFFU); };
  context.set("fillStyle", "rgb(" + level(0) + ' ' + level(8) + ' ' + level(16) + ')');
  context.call<void>("resetTransform");
  context.call<void>("clearRect", 0, 0, columns, rows);
  context.call<void>("setTransform", surface.ratio, 0, 0, surface.ratio, -left, -top);
  context.call<void>("fillText", text_, at_.x, at_.y);
  std::vector<Colour> drawn(static_cast<std::size_t>(columns) * rows);
  const val bytes = context.call<val>("getImageData", 0, 0, columns, rows)["data"];
  val(emscripten::typed_memory_view(4 * drawn.size(),
                                    reinterpret_cast<unsigned char*>(drawn.data())))
      .call<void>("set", bytes);
  for (int y = 0; y < rows; ++y) {
    Colour* pixels = surface.row(top + y) + left;
    for (int x = 0; x < columns; ++x) {
      const Colour ink = drawn[y * columns + x];
      pixels[x] = blend(pixels[x], ink, weight_of((ink >> 24U) * (colour_ >> 24U) / 255));
    }
  }
}

}  // namespace cp::inline ui
