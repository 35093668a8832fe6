#pragma once

#include <functional>
#include <string>

#include "ui/ui_state.hpp"

// Showing the steps to a room.
namespace cp::inline features {

/// Asks the browser for the whole screen too, or gives it back.
void set_presenting(UiState& state, bool on);

/// How many pixels of the element one pixel of the layout takes.
float layout_scale(const Presentation& presentation, float width, float height);

/// Draws the full playground as an embed with its steps, and a way out.
void draw_presenting(Ui& ui, UiState& state, const Box& box, const std::function<void()>& draw);

/// A clicker's keys, which step wherever the focus is. Returns whether it was one.
bool presenting_key(UiState& state, const std::string& code);

}  // namespace cp::inline features
