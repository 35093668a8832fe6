#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline features {

/// Opens the dialog, with its tables holding only the selected rows.
void export_selection(UiState& state);

/// The labels, the picture and the run, as files.
void draw_export_dialog(Ui& ui, UiState& state, Stack& column);

/// Meets the answer `picture.wanted`, which has a `width` and a `height`, with the request
/// `picture`.
void tend_picture_request(Ui& ui, UiState& state);

/// Call it in every frame. Closing the dialog ends a recording.
void tend_recording(Ui& ui, UiState& state);

}  // namespace cp::inline features
