#include "ui/ui_state.hpp"

namespace cp::inline ui {

void UiState::take_tool(const PlotTool& next) {
  if (tool != &next && tool->put_down != nullptr) tool->put_down(workspace);
  tool = &next;
  if (next.hover != nullptr) revealed = next.fold;
}

std::optional<Record> UiState::take_answer(const std::string& service) {
  auto found = answers.extract(service);
  return found ? std::optional(std::move(found.mapped())) : std::nullopt;
}

Value UiState::error_of(const std::string& service) const {
  const auto found = answers.find(service);
  return found == answers.end() ? Value() : found->second["error"];
}

Plot& UiState::plot_of(int model) {
  while (count(other_plots_) < model) other_plots_.emplace_back(workspace, count(other_plots_) + 1);
  return model == 0 ? plot : *std::next(other_plots_.begin(), model - 1);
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
  for (Plot& other : other_plots_) other.cancel();
}

}  // namespace cp::inline ui
