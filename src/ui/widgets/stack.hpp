#pragma once

#include <string>

#include "ui/widgets/button.hpp"

namespace cp::inline ui {

/// A box that is filled from the top, and scrolls by wheel, bar or finger when it overflows.
class Stack {
 public:
  Stack(Ui& ui, const std::string& id, const Box& box, Pixel padding = {14, 4});
  Stack(const Stack&) = delete;
  Stack& operator=(const Stack&) = delete;
  ~Stack();

  float width() const { return free_.width(); }
  Box take(float height) { return free_.cut_top(height); }
  /// For a button: beside the last one if it fits, or else on a new row.
  Box take_inline(float width);
  /// Draws it there, and says whether it was pressed. Without a label it has the text of its id.
  bool button(Button button);
  /// The same on a row of its own, with a sentence beside it.
  bool explained(const Button& button, const std::vector<Span>& about);
  void heading(const std::string& key);
  void paragraph(const std::string& id, const Message& message, TextStyle style, Colour colour,
                 const Texts::Names& names = {});
  /// A small, muted paragraph.
  void note(const std::string& id, const Message& message);
  /// Scrolls to show as much as fits of what was taken from `top` on.
  void bring_into_view(float top) const;

 private:
  Ui& ui_;
  Box free_;
  Box inline_row_;
  float top_;
  float padding_;
};

/// Keeps the present press from scrolling its column or the page, for what is dragged up and down.
void keep_press(Ui& ui);

/// False while a finger that is on a slider may yet turn out to be scrolling its column.
bool slider_may_move(const Ui& ui);

}  // namespace cp::inline ui
