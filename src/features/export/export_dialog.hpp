#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline features {

/// While `UiState::answers` has this key, the dialog's tables hold only the selected rows.
inline constexpr const char* kOnlySelected = "export.selected";

/// The labels, the picture and the run, as files.
void draw_export_dialog(Ui& ui, UiState& state, Stack& column);

/// Meets the answer `picture.wanted`, which has a `width` and a `height`, with the request
/// `picture`.
void tend_picture_request(Ui& ui, UiState& state);

/// Call it in every frame. Closing the dialog ends a recording.
void tend_recording(Ui& ui, UiState& state);

}  // namespace cp::inline features
