#pragma once

#include "features/shell/registry.hpp"

namespace cp::inline features {

/// Every model's result on the same points, with its scores and its time.
Places draw_compare(Ui& ui, UiState& state, Box box);

/// Every algorithm on every small data set. A click opens a cell.
Places draw_overview(Ui& ui, UiState& state, Box box);

/// A model's algorithm, and its main parameters and those that set it apart from the others.
std::vector<Span> model_title(const Texts& texts, Workspace& workspace, int model);

/// The number of columns that gives `panes` the largest plots in `box`.
int columns_for(int panes, const Box& box);

}  // namespace cp::inline features
