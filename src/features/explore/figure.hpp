#pragma once

#include <optional>

#include "app/view/folds.hpp"
#include "ui/ui_state.hpp"

// A fold as the main picture.
namespace cp::inline features {

/// The fold that `figure` names, if the model has it.
std::optional<Fold> figure_of(const Workspace& workspace);
/// Its charts, as far as they have arrived.
std::span<const Chart> figure_charts(Workspace& workspace, const Fold& fold);

/// Draws that fold large, and leaves in `stage` the room for the plot, which may be none. A fold
/// that only draws on the plot takes no room.
void draw_figure(Ui& ui, UiState& state, Box& stage);

}  // namespace cp::inline features
