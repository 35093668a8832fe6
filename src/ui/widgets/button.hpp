#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ui/widgets/ui.hpp"

namespace cp::inline ui {

enum class Icon : std::uint8_t {
  none,
  play,
  pause,
  back,
  undo,
  redo,
  fit,
  theme,
  close,
  open,
  folded,
  plus,
  rows,
  more
};

void draw_icon(Painter& paint, Icon icon, Pixel centre, Colour colour);

struct Button {
  enum class Look : std::uint8_t { plain, primary, quiet };
  std::string id;
  std::string label;
  Icon icon = Icon::none;
  /// Shows the icon alone; the label is then its tip.
  bool icon_only = false;
  Look look = Look::plain;
  /// For one that switches something on and off.
  std::optional<bool> on;
  bool enabled = true;
  std::string tip;
  /// What a screen reader says, if not the label.
  std::string spoken;

  float width(const Ui& ui) const;
  /// Whether it was pressed.
  bool draw(Ui& ui, const Box& box) const;
  /// Takes its place, and a gap, from one end of a row.
  bool at_left(Ui& ui, Box& row) const;
  bool at_right(Ui& ui, Box& row) const;
};

/// A quiet cross, whose tip is the text `key`.
Button close_button(const Ui& ui, std::string id, const char* key);

/// The text of `id` and an arrow, at the left of `box`. Returns whether it was pressed.
bool draw_link(Ui& ui, const std::string& id, const Box& box);

inline constexpr float kGap = 6;

}  // namespace cp::inline ui
