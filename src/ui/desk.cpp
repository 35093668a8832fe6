#include "ui/desk.hpp"

#include "ui/contents.hpp"

namespace cp {

Desk::Desk(const Offer& offer) : workspace(offer), plot(workspace) {
  for (const Mode& mode : modes()) workspace.presentation.modes.emplace_back(mode.id);
}

Plot& Desk::plot_of(int model) {
  while (count(other_plots) < model) other_plots.emplace_back(workspace, count(other_plots) + 1);
  return model == 0 ? plot : *std::next(other_plots.begin(), model - 1);
}

Plot& Desk::steer(int model) {
  steered_model = model < count(workspace.scene().models) ? model : 0;
  return plot_of(steered_model);
}

Plot& Desk::steer(Pixel at) {
  int model = count(workspace.scene().models) - 1;
  while (model > 0 && !plot_of(model).box().holds(at)) --model;
  return steer(model);
}

void Desk::cancel_edits() {
  plot.cancel();
  for (Plot& other : other_plots) other.cancel();
}

}  // namespace cp
