#pragma once

#include <span>

#include "ui/ui_state.hpp"
#include "ui/widgets/stack.hpp"

namespace cp::inline ui {

/// Fills a box with charts. If there are several, each has its caption under it.
void draw_chart_grid(Ui& ui, UiState& state, const Box& box, std::span<const Chart> charts,
                     const PanelSpec* spec);

/// Draws charts down a column with their captions, and links them to the plot and the parameters.
/// `spec` is the analysis that they come from, whose options their guides may set; or null.
void draw_charts(Ui& ui, UiState& state, Stack& column, std::span<const Chart> charts,
                 const PanelSpec* spec);

}  // namespace cp::inline ui
