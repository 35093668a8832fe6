#include "ui/panels/setup.hpp"

#include "app/novelty.hpp"
#include "app/value_text.hpp"
#include "ui/panels/inspector.hpp"
#include "ui/panels/parameter_control.hpp"
#include "ui/panels/preparation.hpp"
#include "ui/panels/table_dialog.hpp"
#include "ui/plot/questions.hpp"
#include "ui/widgets/inputs.hpp"

namespace cp {
namespace {

/// The id that was picked, or null. Data that follows no generator is listed last.
const std::string* pick_spec(Ui& ui, const std::string& id, const std::string& label,
                             const std::vector<Spec>& specs, const std::string& current,
                             const Box& box) {
  Menu menu{id, ui.texts[label], {}, count(specs)};
  for (const Spec& spec : specs) {
    if (spec.id == current) menu.chosen = count(menu.options);
    menu.options.push_back(ui.texts[spec.id + ".title"]);
  }
  if (current.empty()) menu.options.push_back(ui.texts["data.own"]);
  const auto picked = menu.draw(ui, box);
  return picked && *picked < count(specs) ? &specs[*picked].id : nullptr;
}

void draw_seed(Ui& ui, Workspace& workspace, Column& column) {
  column.take(8);
  Box row = column.take(ui.row);
  Scene scene = workspace.scene();
  if (Button{.id = "reseed", .label = ui.texts["data.reseed"], .tip = ui.texts["help.random_state"]}
          .at_left(ui, row)) {
    scene.seed = std::fmod(scene.seed + 1, 0x1p32);
  }
  const Box field = row.cut_right(std::min(row.width(), 58.0F)).inset(0, ui.row > 30 ? 5 : 3);
  if (const auto typed =
          text_field(ui, "random-state.value", "random_state", field, value_text(scene.seed))) {
    workspace.attempt("random-state",
                      [&] { scene.seed = parse_value(random_state_parameter(), *typed).number(); });
  }
  workspace.edit(std::move(scene));
}

}  // namespace

void draw_parameters(Ui& ui, Desk& desk, Column& column, int model, bool main) {
  const Spec* spec = ParameterControl::spec_of(desk.workspace, model);
  if (spec == nullptr) return;
  for (const Parameter& parameter : spec->parameters) {
    const auto place = parameter.control.place;
    if (place == Control::Place::hidden || (place == Control::Place::more) == main) continue;
    const ParameterControl control(desk.workspace, model, parameter);
    if (control.applies()) control.draw_stacked(ui, column);
  }
}

bool has_more(const Spec* spec) {
  return spec != nullptr && std::ranges::any_of(spec->parameters, [](const Parameter& each) {
           return each.control.place == Control::Place::more;
         });
}

bool draw_fold(Ui& ui, Desk& desk, Column& column, const std::string& id,
               const std::string& closed_label, const std::string& open_label) {
  const bool open = desk.unfolded.contains(id);
  const Button fold{.id = id,
                    .label = ui.texts[open ? open_label : closed_label],
                    .icon = open ? Icon::open : Icon::folded,
                    .look = Button::Look::quiet};
  column.take(2);
  Box row = column.take(ui.row - 2);
  row.left -= 9;
  if (fold.at_left(ui, row)) open ? void(desk.unfolded.erase(id)) : void(desk.unfolded.insert(id));
  return open;
}

void draw_dataset_menu(Ui& ui, Desk& desk, const Box& box) {
  Scene scene = desk.workspace.scene();
  const std::string* id =
      pick_spec(ui, "data", "section.data", desk.workspace.offer.datasets, scene.source.id, box);
  if (id == nullptr) return;
  scene.swap_in(scene.source, *id);
  desk.workspace.edit(std::move(scene));
}

void draw_algorithm_menu(Ui& ui, Desk& desk, const Box& box, int model) {
  Scene scene = desk.workspace.scene();
  const std::string own = model == 0 ? "algorithm" : std::to_string(model) + ".algorithm";
  const std::string* id = pick_spec(ui, own, "section.algorithm", desk.workspace.offer.algorithms,
                                    scene.models[model].id, box);
  if (id == nullptr) return;
  scene.swap_in(scene.models[model], *id);
  desk.workspace.edit(std::move(scene));
}

void draw_novelty_switch(Ui& ui, Desk& desk, const Box& box) {
  Scene scene = desk.workspace.scene();
  const bool on = training_rows(scene) > 0;
  const Button toggle{.id = "novelty",
                      .label = ui.texts["detector.novelty"],
                      .on = on,
                      .enabled = scene.table->rows() > 0,
                      .tip = ui.texts["detector.novelty_tip"]};
  if (!toggle.draw(ui, box)) return;
  set_training_rows(scene, on ? 0 : kMaxPoints);
  desk.workspace.edit(std::move(scene));
}

void draw_data_section(Ui& ui, Desk& desk, Column& column) {
  Workspace& workspace = desk.workspace;
  draw_dataset_menu(ui, desk, column.take(ui.row + 2));
  if (workspace.dataset() == nullptr) {
    column.take(6);
    column.paragraph("data.count", {"data.count", {{"rows", workspace.table().rows()}}}, kSmall,
                     ui.theme.muted);
  }
  draw_table_buttons(ui, desk, column);
  draw_parameters(ui, desk, column, ParameterControl::kSource, true);
  draw_seed(ui, workspace, column);
  draw_typed_points(ui, desk, column);
  if (has_more(workspace.dataset()) && draw_fold(ui, desk, column, "data.more"))
    draw_parameters(ui, desk, column, ParameterControl::kSource, false);
  draw_preparation_section(ui, desk, column);
}

void draw_algorithm_section(Ui& ui, Desk& desk, Column& column, int model) {
  draw_algorithm_menu(ui, desk, column.take(ui.row + 2), model);
  column.take(6);
  column.paragraph("about", {desk.workspace.algorithm(model).id + ".about"}, kSmall,
                   ui.theme.muted);
  draw_parameters(ui, desk, column, model, true);
  if (desk.workspace.algorithm(model).kind == Spec::Kind::detect) {
    column.take(kGap);
    draw_novelty_switch(ui, desk, column.take(ui.row));
  }
  if (has_more(&desk.workspace.algorithm(model)) && draw_fold(ui, desk, column, "algorithm.more"))
    draw_parameters(ui, desk, column, model, false);
}

void draw_layers_section(Ui& ui, Desk& desk, Column& column) {
  Presentation& presentation = desk.workspace.presentation;
  std::set<std::string> used = desk.workspace.track().layers;
  // Regions that have to be worked out are off until they are asked for.
  const bool surveyed = can_survey(desk.workspace, 0);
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

}  // namespace cp
