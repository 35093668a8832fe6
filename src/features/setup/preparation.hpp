#pragma once

#include "ui/ui_state.hpp"
#include "ui/widgets/stack.hpp"

// Scaling and reducing the points, and choosing what the plot shows of many columns.
namespace cp::inline features {

void draw_scale_menu(Ui& ui, UiState& state, const Box& box);
void draw_reduce_menu(Ui& ui, UiState& state, const Box& box);
void draw_cluster_on_menu(Ui& ui, UiState& state, const Box& box);
void draw_view_menu(Ui& ui, UiState& state, const Box& box);

/// Whether the points have many columns, or are prepared already.
bool needs_preparation(const Workspace& workspace);
/// All of them, with the reducer's parameters and the axes.
void draw_preparation_section(Ui& ui, UiState& state, Stack& column);

}  // namespace cp::inline features
