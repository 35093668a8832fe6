#pragma once

#include "ui/ui_state.hpp"
#include "ui/widgets/stack.hpp"

namespace cp::inline ui {

/// Asks an analysis of the first model, and draws its options and its answer. `more` goes with
/// the options.
const Answer& draw_answer(Ui& ui, UiState& state, Stack& column, const PanelSpec& spec,
                          const Record& more = {}, bool with_charts = true);

/// A row for each. `prefix` keeps their ids apart from those of other figures.
void draw_figures(Ui& ui, Stack& column, const std::vector<Figure>& figures,
                  const std::string& prefix);

}  // namespace cp::inline ui
