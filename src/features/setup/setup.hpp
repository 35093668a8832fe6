#pragma once

#include "ui/ui_state.hpp"
#include "ui/widgets/stack.hpp"

// Choosing the data, the algorithm and what is shown.
namespace cp::inline features {

/// A button that opens and closes something; its labels are text keys. Returns whether it is open.
bool draw_fold(Ui& ui, UiState& state, Stack& column, const std::string& id,
               const std::string& closed_label = "control.more",
               const std::string& open_label = "control.fewer");

/// The main parameters of a stage (`ParameterControl`), or else the others.
void draw_parameters(Ui& ui, UiState& state, Stack& column, int model, bool main);
bool has_more(const Spec* spec);

void draw_dataset_menu(Ui& ui, UiState& state, const Box& box);
void draw_algorithm_menu(Ui& ui, UiState& state, const Box& box);
void draw_novelty_switch(Ui& ui, UiState& state, const Box& box);

void draw_data_section(Ui& ui, UiState& state, Stack& column);
void draw_algorithm_section(Ui& ui, UiState& state, Stack& column, int model = 0);

}  // namespace cp::inline features
