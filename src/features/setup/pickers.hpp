#pragma once

#include "ui/ui_state.hpp"

// Choosing data and algorithms from their pictures.
namespace cp::inline features {

inline bool is_made_up(const Spec& dataset) {
  return find_parameter(dataset.parameters, "random_state") != nullptr;
}

// The first few, with the one in use among them, and a way to the others.
void draw_data_tiles(Ui& ui, UiState& state, Stack& column);
/// The same choices without their pictures.
void draw_data_buttons(Ui& ui, UiState& state, Stack& column);
void draw_algorithm_tiles(Ui& ui, UiState& state, Stack& column, int model);

void draw_datasets_dialog(Ui& ui, UiState& state, Stack& column);
/// By idea, each with a line on when it suits.
void draw_algorithms_dialog(Ui& ui, UiState& state, Stack& column);

}  // namespace cp::inline features
