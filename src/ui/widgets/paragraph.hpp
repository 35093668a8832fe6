#pragma once

#include <string>
#include <vector>

#include "ui/widgets/ui.hpp"

namespace cp::inline ui {

/// Text with bold parts, broken into lines at its spaces.
class Paragraph {
 public:
  Paragraph(Painter& paint, const std::vector<Span>& spans, TextStyle style, float width);

  float height() const { return lines_ * line_height_; }
  /// Of its longest line.
  float width() const { return width_; }
  const std::string& plain() const { return plain_; }
  void draw(Painter& paint, Pixel top_left, Colour colour) const;
  /// At the left of `box`, in the middle of its height; from its top, if it is too tall.
  void draw_centred(Painter& paint, const Box& box, Colour colour) const;

 private:
  struct Piece {
    std::string text;
    TextStyle style;
    float x = 0;
    int line = 0;
  };

  std::vector<Piece> pieces_;
  std::string plain_;
  float line_height_;
  float width_ = 0;
  int lines_ = 0;
};

/// In the largest type that fits into `box`, from `size` down to about `least`.
Paragraph shrunk_to_fit(Painter& paint, const std::vector<Span>& spans, float size, float least,
                        const Box& box);

/// Adds `more`, after the `joint` unless there is nothing before it.
void append_spans(std::vector<Span>& spans, const std::vector<Span>& more, const char* joint = " ");

/// `text`, cut short with an ellipsis if it is wider than `width`.
std::string fitted(Painter& paint, std::string text, TextStyle style, float width);

}  // namespace cp::inline ui
