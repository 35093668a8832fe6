#include "ui/ui_state.hpp"

#include "features/shell/registry.hpp"

namespace cp::inline ui {

UiState::UiState(const UiCatalogue& catalogue) : workspace(catalogue), plot(workspace) {
  for (const Mode& mode : modes()) workspace.presentation.modes.emplace_back(mode.id);
}

Plot& UiState::plot_of(int model) {
  while (count(other_plots) < model) other_plots.emplace_back(workspace, count(other_plots) + 1);
  return model == 0 ? plot : *std::next(other_plots.begin(), model - 1);
}

Plot& UiState::steer(int model) {
  steered_model = model < count(workspace.scene().models) ? model : 0;
  return plot_of(steered_model);
}

Plot& UiState::steer(Pixel at) {
  int model = count(workspace.scene().models) - 1;
  while (model > 0 && !plot_of(model).box().holds(at)) --model;
  return steer(model);
}

void UiState::cancel_edits() {
  plot.cancel();
  for (Plot& other : other_plots) other.cancel();
}

}  // namespace cp::inline ui
