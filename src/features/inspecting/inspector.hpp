#pragma once

#include "ui/ui_state.hpp"
#include "ui/widgets/stack.hpp"

// The controls that go with looking at single points.
namespace cp::inline features {

/// Brings up the fold that explains a point, when one has been selected.
void reveal_selection(Ui& ui, UiState& state);

// Each draws an answer with its own controls, such as the tool that feeds it.
void draw_scores_fold(Ui& ui, UiState& state, Stack& column, const PanelSpec& spec);
void draw_probe_fold(Ui& ui, UiState& state, Stack& column, const PanelSpec& spec);
void draw_point_fold(Ui& ui, UiState& state, Stack& column, const PanelSpec& spec);
void draw_table_fold(Ui& ui, UiState& state, Stack& column, const PanelSpec& spec);

/// A name and coordinates to type for each point, if there are few.
void draw_typed_points(Ui& ui, UiState& state, Stack& column);

}  // namespace cp::inline features
