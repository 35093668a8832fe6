#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {
namespace {

constexpr std::size_t kLongestWord = 200;

void drop_last_letter(std::string& text) {
  while (text.size() > 1 && (static_cast<unsigned char>(text.back()) & 0xC0U) == 0x80U)
    text.pop_back();
  text.pop_back();
}

/// The first two coordinates of a place, as in "(0, 1)", stay on one line.
std::size_t end_of_word(const std::string& text, std::size_t at) {
  std::size_t end = text.find(' ', at);
  if (end != std::string::npos && text[at] == '(' && text[end - 1] == ',' &&
      text.find_first_not_of("-.,0123456789", at + 1) == end)
    end = text.find(' ', end + 1);
  return std::min(end, text.size());
}

}  // namespace

Paragraph::Paragraph(Painter& paint, const std::vector<Span>& spans, TextStyle style, float width)
    : line_height_(std::round(style.size * 1.38F)) {
  float x = 0;
  // A word may be several pieces, as when a full stop follows a bold number.
  std::size_t word_start = 0;
  for (const Span& span : spans) {
    plain_ += span.text;
    const TextStyle own{style.size, style.bold || span.bold};
    for (std::size_t at = 0; at < span.text.size();) {
      const std::size_t end = end_of_word(span.text, at);
      const std::string word = fitted(paint, span.text.substr(at, end - at), own, width);
      pieces_.push_back({word, own, x, lines_});
      x += paint.width(word, own);
      if (const float back = pieces_[word_start].x; x > width && back > 0) {
        ++lines_;
        for (std::size_t i = word_start; i < pieces_.size(); ++i)
          pieces_[i].x -= back, pieces_[i].line = lines_;
        x -= back;
      }
      width_ = std::max(width_, x);
      if (end < span.text.size()) {
        pieces_.back().text += ' ';
        x += paint.width(" ", own);
        word_start = pieces_.size();
      }
      at = end + 1;
    }
  }
  lines_ += pieces_.empty() ? 0 : 1;

  // Each piece is drawn from a whole pixel, so words are joined again to keep their spaces even.
  std::vector<Piece> runs;
  for (Piece& piece : pieces_) {
    if (runs.empty() || runs.back().line != piece.line ||
        runs.back().style.bold != piece.style.bold) {
      runs.push_back(std::move(piece));
    } else {
      runs.back().text += piece.text;
    }
  }
  pieces_ = std::move(runs);
}

void Paragraph::draw(Painter& paint, Pixel top_left, Colour colour) const {
  for (const Piece& piece : pieces_) {
    paint.text({top_left.x + piece.x, top_left.y + (piece.line + 0.5F) * line_height_}, piece.text,
               colour, piece.style, kLeft);
  }
}

void Paragraph::draw_centred(Painter& paint, const Box& box, Colour colour) const {
  draw(paint, {box.left, std::max(box.top, std::round(box.centre().y - height() / 2))}, colour);
}

Paragraph shrunk_to_fit(Painter& paint, const std::vector<Span>& spans, float size, float least,
                        const Box& box) {
  Paragraph text(paint, spans, {size}, box.width());
  while (size > least && text.height() > box.height()) text = {paint, spans, {--size}, box.width()};
  return text;
}

void append_spans(std::vector<Span>& spans, const std::vector<Span>& more, const char* joint) {
  if (!spans.empty()) spans.push_back({joint});
  spans.insert(spans.end(), more.begin(), more.end());
}

std::string fitted(Painter& paint, std::string text, TextStyle style, float width) {
  if (text.size() <= kLongestWord && paint.width(text, style) <= width) return text;
  text.resize(std::min(text.size(), kLongestWord));
  while (!text.empty()) {
    drop_last_letter(text);
    if (paint.width(text + "…", style) <= width) break;
  }
  return text + "…";
}

}  // namespace cp::inline ui
