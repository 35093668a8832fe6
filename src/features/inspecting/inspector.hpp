#pragma once

#include "ui/ui_state.hpp"
#include "ui/widgets/column.hpp"

// The controls that go with looking at single points.
namespace cp::inline features {

/// Brings up the fold that answers the tool in hand, when that or the selection has changed.
void follow_tool(UiState& state);

/// Switches for colouring by true class, and for the brush.
void draw_class_controls(Ui& ui, UiState& state, Stack& column);
/// What a fold has after its answer: the tool that feeds it, and the like.
void draw_fold_controls(Ui& ui, UiState& state, Stack& column, const std::string& fold);

/// A name and coordinates to type for each point, if there are few.
void draw_typed_points(Ui& ui, UiState& state, Stack& column);

}  // namespace cp::inline features
