#pragma once

#include "ui/ui_state.hpp"

namespace cp::inline ui {

/// Keeps that many of the points, picked at random.
void take_sample(Workspace& workspace, int size);

/// The room to keep for the sentence. It does not follow the text, so that the plot holds still.
float narration_height(float width);

/// The sentence under the plot: the step's, or the hovered point's, or why there is no result.
/// It leaves `spare` pixels free on the right.
void draw_narration(Ui& ui, UiState& state, const Box& box, float spare);

/// What there is to say while the points of `src` are awaited, or if they never came.
Message source_status(UiState& state);

}  // namespace cp::inline ui
