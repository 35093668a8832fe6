#pragma once

#include <span>

#include "app/view/presentation.hpp"
#include "protocol/questions.hpp"
#include "ui/widgets/ui.hpp"

namespace cp::inline features {

/// A quiz's points on squared paper. It knows nothing of the fit, so it can give nothing away.
class BoardPicture {
 public:
  BoardPicture(const Quiz& quiz, const Texts::Names& names, const Box& box);

  const Camera& camera() const { return camera_; }
  /// The longest side of the box around the points.
  double span() const { return span_; }
  Pixel screen(const Point& at) const { return camera_.to_screen({at[0], at[1]}); }
  void draw(Painter& paint, const Theme& theme, const Board& board,
            std::span<const Measure> measures) const;
  /// All that `draw` shows of the points and centres, in words.
  std::string described(const Texts& texts, const Board& board) const;
  /// The option that has a place near this pixel, or -1.
  int option_at(std::span<const Option> options, Pixel at) const;

 private:
  void draw_grid(Painter& paint, const Theme& theme) const;

  const Quiz& quiz_;
  const Texts::Names& names_;
  Box box_;
  Camera camera_;
  double span_ = 0;
};

}  // namespace cp::inline features
