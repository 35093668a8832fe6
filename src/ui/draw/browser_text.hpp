#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ui/draw/painter.hpp"
#include "ui/draw/surface.hpp"

struct ImFont;

// Users' words in letters that our font lacks, such as Japanese, Thai, Arabic or emoji. The browser
// draws them with its own fonts, a whole phrase at a time, so that letters join and run their way.
namespace cp::inline ui {

struct TextRun {
  std::string_view text;
  bool foreign = false;
};

/// A foreign run reaches from one letter that the font lacks to the last before a Latin one.
std::vector<TextRun> text_runs(std::string_view text, ImFont& font);

class BrowserText final : public Layer {
 public:
  /// `at` is the left end of its baseline.
  BrowserText(Pixel at, std::string_view text, Colour colour, TextStyle style)
      : at_(at), text_(text), colour_(colour), style_(style) {}

  static float width(std::string_view text, TextStyle style);
  void paint(Surface& surface, Surface::Clip clip) const override;

 private:
  Pixel at_;
  std::string text_;
  Colour colour_;
  TextStyle style_;
};

}  // namespace cp::inline ui
