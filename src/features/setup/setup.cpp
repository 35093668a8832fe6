#include "features/setup/setup.hpp"

#include "app/attributes/value_text.hpp"
#include "features/clusters/clusters.hpp"
#include "features/inspecting/inspector.hpp"
#include "features/setup/pickers.hpp"
#include "features/setup/preparation.hpp"
#include "features/tables/table_dialog.hpp"
#include "ui/controls/parameter_control.hpp"
#include "ui/plot/questions.hpp"
#include "ui/widgets/inputs.hpp"

namespace cp::inline features {
namespace {

/// The id that was picked, or null. Data that follows no generator is listed last.
const std::string* pick_spec(Ui& ui, const std::string& id, const std::string& label,
                             const std::vector<Spec>& specs, const std::string& current,
                             const Box& box) {
  Menu menu{id, ui.texts[label], {}, count(specs)};
  for (const Spec& spec : specs) {
    menu.add(ui.texts[spec.id + ".title"], spec.id == current);
  }
  if (current.empty()) menu.options.push_back(ui.texts["data.own"]);
  const auto picked = menu.draw(ui, box);
  return picked && *picked < count(specs) ? &specs[*picked].id : nullptr;
}

void draw_seed(Ui& ui, Workspace& workspace, Stack& column) {
  column.take(8);
  Box row = column.take(ui.row);
  Scene scene = workspace.scene();
  if (Button{.id = "reseed", .label = ui.texts["data.reseed"], .tip = ui.texts["help.random_state"]}
          .at_left(ui, row)) {
    scene.seed = std::fmod(scene.seed + 1, 0x1p32);
  }
  const Box field = row.cut_right(std::min(row.width(), 58.0F)).inset(0, ui.row > 30 ? 5 : 3);
  if (const auto typed = number_field(ui, "random-state.value", ui.texts["data.seed"], field,
                                      value_text(scene.seed))) {
    workspace.attempt("typed",
                      [&] { scene.seed = parse_value(random_state_parameter(), *typed).number(); });
  }
  workspace.edit(std::move(scene));
}

void draw_layers_section(Ui& ui, UiState& state, Stack& column) {
  Presentation& presentation = state.workspace.presentation;
  std::set<std::string> used = state.workspace.track().layers;
  // Regions that have to be worked out are off until they are asked for.
  const bool surveyed = can_survey(state.workspace, 0);
  if (surveyed) used.insert("regions");
  const auto shown = [&](std::string_view layer) {
    return surveyed && layer == "regions" ? presentation.show.has(layer)
                                          : presentation.shows(layer);
  };
  if (used.empty()) return;
  column.heading("section.show");
  for (const std::string layer : kLayers) {
    const Button toggle{
        .id = "show." + layer, .label = ui.texts["layer." + layer], .on = shown(layer)};
    if (!used.contains(layer) || !column.button(toggle)) continue;
    Selection next{true};
    for (const char* other : kLayers) {
      if (shown(other) != (other == layer)) next.words.emplace_back(other);
    }
    presentation.show = next;
  }
}

}  // namespace

void draw_parameters(Ui& ui, UiState& state, Stack& column, int model, bool main) {
  const Spec* spec = ParameterControl::spec_of(state.workspace, model);
  if (spec == nullptr) return;
  for (const Parameter& parameter : spec->parameters) {
    const auto place = parameter.control.place;
    if (place == Control::Place::hidden || (place == Control::Place::main) != main) continue;
    const ParameterControl control(state.workspace, model, parameter);
    if (control.applies()) control.draw_stacked(ui, column);
  }
}

bool has_more(const Spec* spec) {
  return spec != nullptr && std::ranges::any_of(spec->parameters, [](const Parameter& each) {
           return each.control.place == Control::Place::more;
         });
}

bool draw_fold(Ui& ui, UiState& state, Stack& column, const std::string& id,
               const std::string& closed_label, const std::string& open_label) {
  const bool open = state.unfolded.contains(id);
  const Button fold{.id = id,
                    .label = ui.texts[open ? open_label : closed_label],
                    .icon = open ? Icon::open : Icon::folded,
                    .look = Button::Look::quiet};
  column.take(2);
  Box row = column.take(ui.row - 2);
  row.left -= 9;
  if (fold.at_left(ui, row))
    open ? void(state.unfolded.erase(id)) : void(state.unfolded.insert(id));
  return open;
}

void draw_dataset_menu(Ui& ui, UiState& state, const Box& box) {
  Scene scene = state.workspace.scene();
  const std::string* id = pick_spec(ui, "data", "section.data", state.workspace.catalogue.datasets,
                                    scene.data.generator.id, box);
  if (id == nullptr) return;
  scene.set_generator(*id);
  state.workspace.edit(std::move(scene));
}

void draw_algorithm_menu(Ui& ui, UiState& state, const Box& box) {
  Scene scene = state.workspace.scene();
  const std::string* id = pick_spec(ui, "algorithm", "section.algorithm",
                                    state.workspace.catalogue.algorithms, scene.models[0].id, box);
  if (id == nullptr) return;
  scene.swap_in(scene.models[0], *id);
  state.workspace.edit(std::move(scene));
}

void draw_novelty_switch(Ui& ui, UiState& state, const Box& box) {
  Scene scene = state.workspace.scene();
  const bool on = scene.data.trained > 0;
  const Button toggle{.id = "novelty",
                      .label = ui.texts["detector.novelty"],
                      .on = on,
                      .enabled = scene.table().rows() > 0,
                      .tip = ui.texts["detector.novelty_tip"]};
  if (!toggle.draw(ui, box)) return;
  const int all = scene.generated() ? kMaxPoints : scene.table().rows();
  scene.data.trained = on ? 0 : all;
  state.workspace.edit(std::move(scene));
}

void draw_data_section(Ui& ui, UiState& state, Stack& column) {
  Workspace& workspace = state.workspace;
  // With a user's table, the room goes to the algorithm and the verdict.
  const bool compact = cards_lead(workspace);
  if (!compact) draw_data_tiles(ui, state, column);
  if (const Spec* dataset = workspace.dataset()) {
    const std::string own = dataset->id + ".about";
    column.note("data.about",
                {ui.texts.has(own) ? own : "data.made_up", {{"title", dataset->id + ".title"}}});
  } else if (workspace.scene().given()) {
    column.note("data.count", {"data.count", {{"rows", workspace.table().rows()}}});
  }
  draw_table_buttons(ui, state, column);
  if (compact) draw_data_buttons(ui, state, column);
  const char* title = compact ? "data.prepare" : "data.shape";
  const bool shaping = draw_fold(ui, state, column, "data.shape", title, title);
  if (shaping) {
    draw_parameters(ui, state, column, ParameterControl::kSource, true);
    draw_seed(ui, workspace, column);
    draw_typed_points(ui, state, column);
    if (has_more(workspace.dataset()) && draw_fold(ui, state, column, "data.more"))
      draw_parameters(ui, state, column, ParameterControl::kSource, false);
  }
  if (shaping || (!compact && needs_preparation(workspace)))
    draw_preparation_section(ui, state, column);
}

void draw_algorithm_section(Ui& ui, UiState& state, Stack& column, int model) {
  // Under a phone's plot there is room for little, and the main slider comes first.
  const bool cramped = ui.row > 30;
  if (cramped) draw_parameters(ui, state, column, model, true), column.take(8);
  draw_algorithm_tiles(ui, state, column, model);
  const Spec& spec = state.workspace.algorithm(model);
  column.note("about",
              {"algorithm.about", {{"title", spec.id + ".title"}, {"about", spec.id + ".about"}}});
  if (!cramped) draw_parameters(ui, state, column, model, true);
  if (spec.kind == Spec::Kind::detect) {
    column.take(kGap);
    draw_novelty_switch(ui, state, column.take(ui.row));
  }
  if (!draw_fold(ui, state, column, "algorithm.more")) return;
  draw_parameters(ui, state, column, model, false);
  draw_layers_section(ui, state, column);
}

}  // namespace cp::inline features
