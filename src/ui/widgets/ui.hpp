#pragma once

#include <string>

#include "texts/texts.hpp"
#include "ui/draw/painter.hpp"
#include "ui/widgets/mirror.hpp"

namespace cp::inline ui {

/// What the pointer does to a box.
struct Touch {
  bool hovered = false;
  /// Went down on it in this frame.
  bool began = false;
  bool held = false;
  /// Went up on it in this frame.
  bool clicked = false;
  Pixel at;
};

/// Which way the pointer first went after it was pressed.
enum class Heading : std::uint8_t { nowhere, sideways, upright };

/// Which ways the present press has a use for. A finger that goes another way scrolls the page.
struct Grip {
  bool up = false;
  bool down = false;
};

/// What every panel and widget draws with, for one frame.
struct Ui {
  Painter& paint;
  const Theme& theme;
  const Texts& texts;
  Mirror& mirror;
  /// Seconds.
  double now = 0;
  /// Whether the last pointer was a finger.
  bool finger = false;
  Heading heading = Heading::nowhere;
  bool reduced_motion = false;
  /// Whether this is printed. Buttons and sliders then draw nothing.
  bool paper = false;
  /// The height of a button: larger on narrow screens, for fingers.
  float row = 30;
  /// Set by whatever moves, to get another frame.
  bool animating = false;
  /// A CSS cursor.
  std::string cursor = "default";
  /// Shown beside the pointer, above everything.
  std::string tip;
  /// Where the wheel scrolls a panel, rather than the page.
  std::vector<Box> scrollers;
  Grip grip;

  /// Makes a box respond to the pointer. Of overlapping boxes, the first one asked for wins.
  Touch touch(const std::string& id, const Box& box) const;
  /// The same for what acts as a button: the cursor is a hand, and its node's command is a click.
  Touch press(const std::string& id, const Box& box);
  /// One line in the middle of the box's height, cut short if it is too wide.
  void write(const Box& box, const std::string& text, Colour colour, TextStyle style,
             float anchor = kLeft) const;
  /// A bar that is filled up to `share`.
  void progress(Box bar, double share) const;
  /// Lists a node for the page, and draws its focus ring.
  void expose(Mirror::Node node) const;
};

}  // namespace cp::inline ui
