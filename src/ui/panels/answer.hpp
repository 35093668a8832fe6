#pragma once

#include "ui/desk.hpp"
#include "ui/widgets/column.hpp"

namespace cp {

/// Asks an analysis of the first model, and draws its options and its answer.
void draw_answer(Ui& ui, Desk& desk, Column& column, const PanelSpec& spec);

/// A row for each. `prefix` keeps their ids apart from those of other figures.
void draw_figures(Ui& ui, Column& column, const std::vector<Figure>& figures,
                  const std::string& prefix);

}  // namespace cp
