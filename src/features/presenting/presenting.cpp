#include "features/presenting/presenting.hpp"

namespace cp::inline features {

void set_presenting(UiState& state, bool on) {
  state.workspace.presentation.present = on;
  state.answers.erase("fullscreen.left");
  state.request("fullscreen", {{"on", on}});
}

float layout_scale(const Presentation& presentation, float width, float height) {
  const float projected =
      presentation.present ? std::clamp(std::min(width / 960, height / 540), 1.0F, 4.0F) : 1;
  return projected * static_cast<float>(presentation.text_scale);
}

void draw_presenting(Ui& ui, UiState& state, const Box& box, const std::function<void()>& draw) {
  Presentation& presentation = state.workspace.presentation;
  const Selection controls = presentation.controls;
  const Selection panels = presentation.panels;
  if (controls.all()) presentation.controls = {true, {"parameters"}};
  if (panels.all()) presentation.panels = {true, {"steps"}};
  draw();
  presentation.controls = controls;
  presentation.panels = panels;

  // The browser answers when the reader has left the full screen by its own means.
  if (state.answers.erase("fullscreen.left") > 0) presentation.present = false, ui.animating = true;
  const Button leave = close_button(ui, "present.leave", "header.leave");
  const Box corner = box.inset(2, 2).cut_top(26).cut_right(26);
  const Stack window(ui, "present", corner, {});
  if (leave.draw(ui, corner)) set_presenting(state, false);
}

bool presenting_key(UiState& state, const std::string& code) {
  Workspace& workspace = state.workspace;
  if (!workspace.presentation.present) return false;
  if (code == "Escape") return set_presenting(state, false), true;
  const bool on = code == "ArrowRight" || code == "ArrowDown" || code == "PageDown";
  if (!on && code != "ArrowLeft" && code != "ArrowUp" && code != "PageUp") return false;
  workspace.timeline.seek(workspace.track(), workspace.track().step() + (on ? 1 : -1));
  return true;
}

}  // namespace cp::inline features
