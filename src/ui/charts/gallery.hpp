#pragma once

#include <span>

#include "ui/ui_state.hpp"
#include "ui/widgets/column.hpp"

namespace cp::inline ui {

/// Draws charts down a column with their captions, and links them to the plot and the parameters.
/// `spec` is the analysis that they come from, whose options their guides may set; or null.
void draw_charts(Ui& ui, UiState& state, Stack& column, std::span<const Chart> charts,
                 const PanelSpec* spec);

}  // namespace cp::inline ui
