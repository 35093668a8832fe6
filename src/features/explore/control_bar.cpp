#include "features/explore/control_bar.hpp"

#include "app/view/offered.hpp"
#include "features/presenting/presenting.hpp"
#include "features/setup/preparation.hpp"
#include "features/setup/setup.hpp"
#include "ui/controls/parameter_control.hpp"
#include "ui/controls/transport.hpp"

namespace cp::inline features {
namespace {

constexpr Pixel kPadding{12, 8};
constexpr float kBetween = 18;

}  // namespace

ControlBar::ControlBar(Ui& ui, UiState& state, float width, bool transport_only)
    : ui_(ui), width_(width - 2 * kPadding.x) {
  const Selection& controls = state.workspace.presentation.controls;
  if (controls.lists("none")) return;
  if (state.workspace.presentation.has_playback())
    add({470, [&](const Box& box) { draw_transport(ui, state.workspace, box); }});
  if (transport_only) return;
  if (controls.lists("present") && !state.workspace.presentation.present) {
    add({80, [&](const Box& box) {
           if (Button{.id = "present", .label = ui.texts["header.present"]}.draw(ui, box))
             set_presenting(state, true);
         }});
  }
  if (controls.lists("data"))
    add({160, [&](const Box& box) { draw_dataset_menu(ui, state, box); }});
  for (const auto& [name, draw] : {std::pair{"scale", &draw_scale_menu},
                                   {"reduce", &draw_reduce_menu},
                                   {"cluster-on", &draw_cluster_on_menu},
                                   {"view", &draw_view_menu}}) {
    if (controls.lists(name))
      add({200, [&ui, &state, draw](const Box& box) { draw(ui, state, box); }});
  }
  if (state.workspace.reducer() != nullptr) add_parameters(state, ParameterControl::kReducer);
  if (controls.lists("algorithm"))
    add({160, [&](const Box& box) { draw_algorithm_menu(ui, state, box); }});
  add_parameters(state, 0);
  if (controls.lists("novelty") && state.workspace.algorithm().kind == Spec::Kind::detect)
    add({150, [&](const Box& box) { draw_novelty_switch(ui, state, box); }});
  if (state.workspace.dataset() != nullptr) add_parameters(state, ParameterControl::kSource);
}

void ControlBar::add_parameters(UiState& state, int model) {
  Workspace& workspace = state.workspace;
  const Selection& controls = workspace.presentation.controls;
  const bool reduces = model == ParameterControl::kReducer;
  const auto offers = model == ParameterControl::kSource ? offers_for_data : offers_for_model;
  for (const Parameter& parameter : ParameterControl::spec_of(workspace, model)->parameters) {
    const bool offered = reduces ? offers_for_reducer(controls, parameter)
                                 : offers(controls, workspace.algorithm(), parameter);
    if (!offered) continue;
    ParameterControl control(workspace, model, parameter);
    if (!control.applies()) continue;
    const float width = control.label_width(ui_) + (parameter.counts && !reduces ? 160.0F : 190.0F);
    add({width,
         [this, control = std::move(control)](const Box& box) { control.draw_inline(ui_, box); }});
  }
}

void ControlBar::add(Item item) {
  float used = item.least_width;
  for (const Item& other : rows_.empty() ? std::vector<Item>() : rows_.back())
    used += other.least_width + kBetween;
  if (rows_.empty() || used > width_) rows_.emplace_back();
  rows_.back().push_back(std::move(item));
}

float ControlBar::height() const {
  return rows_.empty() ? 0 : count(rows_) * (ui_.row + kGap) - kGap + 2 * kPadding.y;
}

void ControlBar::draw(Box box) const {
  if (rows_.empty()) return;
  ui_.paint.box({box.left, box.top, box.right, box.top + 1}, ui_.theme.line, 0);
  box = box.inset(kPadding.x, kPadding.y);
  for (const std::vector<Item>& items : rows_) {
    Box row = box.cut_top(ui_.row);
    box.cut_top(kGap);
    float least = 0;
    for (const Item& item : items) least += item.least_width;
    const float stretch = (row.width() - kBetween * (count(items) - 1)) / least;
    for (const Item& item : items) {
      item.draw(row.cut_left(std::floor(item.least_width * stretch)));
      row.cut_left(kBetween);
    }
  }
}

}  // namespace cp::inline features
