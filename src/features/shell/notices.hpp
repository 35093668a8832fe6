#pragma once

#include "ui/ui_state.hpp"

// What lies over every mode. It takes the pointer first and is painted last, in windows of its own.
namespace cp::inline features {

/// What is running, complaints and warnings, over the top of a plot.
void draw_notices(Ui& ui, UiState& state, Box plot);

/// The width that Reset takes: none on the full page, or until an embed's reader changes something.
float reset_width(const Ui& ui, const UiState& state);
/// At the right end of `row`.
void draw_reset(Ui& ui, UiState& state, Box row);

}  // namespace cp::inline features
