#pragma once

#include "ui/ui_state.hpp"

// Who is in the clusters: the table of rows under the plot (docs/using/rows.md).
namespace cp::inline features {

/// Whether it is on show. Unless someone has chosen, it is in the whole playground, where it is
/// `roomy`, for a user's own table and for a selection.
bool shows_rows(const Workspace& workspace, bool roomy);
/// The button that shows and hides it, which takes its room from the right of the toolbar's `row`.
void draw_rows_switch(Ui& ui, UiState& state, Box& row, bool shown);
/// The plot marks the rows that were found, and the one that is pointed at, in the frame after.
void draw_rows(Ui& ui, UiState& state, Box box);

}  // namespace cp::inline features
