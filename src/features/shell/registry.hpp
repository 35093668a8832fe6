#pragma once

#include <span>
#include <string_view>

#include "ui/ui_state.hpp"

// What the header offers. The tables are in contents.cpp.
namespace cp::inline features {

/// A way to fill the element below its header. `id` is the Scene's `mode`; its text is `mode.<id>`.
struct Mode {
  std::string_view id;
  void (*draw)(Ui& ui, UiState& state, Box box);
  /// For one that has no button in the header: the mode from which it is reached.
  std::string_view under;
};

/// What fills the dialog while `state.dialog.id` is `id`. Its title is the text `dialog.<id>`.
struct DialogPage {
  std::string_view id;
  void (*draw)(Ui& ui, UiState& state, Stack& column);
  float width = 560;
  /// Whether the header has a button for it, with the id `open.<id>`.
  bool in_header = true;
  /// Whether it is about the points, and so has no button in Photo.
  bool of_points = false;
};

std::span<const Mode> modes();
std::span<const DialogPage> dialog_pages();

}  // namespace cp::inline features
