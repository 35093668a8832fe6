#include "features/setup/preparation.hpp"

#include "app/scene/first_view.hpp"
#include "features/setup/setup.hpp"
#include "protocol/projection.hpp"
#include "ui/controls/parameter_control.hpp"
#include "ui/plot/captions.hpp"
#include "ui/widgets/inputs.hpp"

namespace cp::inline features {
namespace {

struct Choice {
  std::string id;
  /// The key of its text.
  std::string key;
};

/// Each option reads "name: choice". Returns the id that was picked, or null.
const std::string* pick(Ui& ui, const std::string& id, const std::vector<Choice>& choices,
                        const std::string& current, const Box& box) {
  Menu menu{id, ui.texts["pipeline." + id]};
  for (const Choice& choice : choices) {
    menu.add(ui.texts[choice.key], choice.id == current);
  }
  const auto picked = menu.draw(ui, box);
  return picked ? &choices[*picked].id : nullptr;
}

std::vector<Choice> choices_of(Choice none, const std::vector<Spec>& specs) {
  std::vector<Choice> choices{std::move(none)};
  for (const Spec& spec : specs) choices.push_back({spec.id, spec.id + ".title"});
  return choices;
}

Box next_row(const Ui& ui, Stack& column) {
  column.take(6);
  return column.take(ui.row);
}

void draw_axis_menus(Ui& ui, Workspace& workspace, Stack& column) {
  const Prepared& prepared = workspace.track().outcome.prepared;
  const int columns = prepared.embedded ? prepared.components : workspace.table().columns();
  if (columns <= (prepared.solid ? 3 : 2)) return;
  int shown[] = {prepared.axes.x, prepared.axes.y, prepared.depth};
  for (int side = 0; side < (prepared.solid ? 3 : 2); ++side) {
    const std::string name(1, "xyz"[side]);
    Menu menu{name, name, {}, std::min(shown[side], columns - 1)};
    for (int j = 0; j < columns; ++j)
      menu.options.push_back(name + ": " +
                             column_name(ui.texts, workspace.table(), prepared.embedded, j));
    const auto picked = menu.draw(ui, next_row(ui, column));
    if (!picked) continue;
    shown[side] = *picked;
    Scene scene = workspace.scene();
    scene.data.view.axes = {shown[0], shown[1], prepared.solid ? shown[2] : Value()};
    workspace.edit(std::move(scene));
  }
}

void draw_reducer(Ui& ui, UiState& state, Stack& column, const Spec& spec) {
  Workspace& workspace = state.workspace;
  column.take(6);
  column.note("reduce.about", {spec.id + ".about"});
  draw_parameters(ui, state, column, ParameterControl::kReducer, true);
  if (has_more(&spec) && draw_fold(ui, state, column, "reduce.more"))
    draw_parameters(ui, state, column, ParameterControl::kReducer, false);
  draw_cluster_on_menu(ui, state, next_row(ui, column));
  const bool told = workspace.scene().data.view.reducer_steps;
  const Button steps{.id = "steps-of",
                     .label = ui.texts["pipeline.steps"],
                     .on = told,
                     .tip = ui.texts["pipeline.steps_tip"]};
  if (!steps.draw(ui, next_row(ui, column))) return;
  Scene scene = workspace.scene();
  if (workspace.track().outcome.prepared.embedded) scene.data.view = {};
  scene.data.view.reducer_steps = !told;
  workspace.edit(std::move(scene));
  if (told) return;
  workspace.timeline.play(workspace.track());
  workspace.track().seek(0);
}

}  // namespace

void draw_scale_menu(Ui& ui, UiState& state, const Box& box) {
  Workspace& workspace = state.workspace;
  Scene scene = workspace.scene();
  const auto choices = choices_of({kUnscaled, "pipeline.scale.none"}, workspace.catalogue.scalers);
  const std::string& unasked = workspace.track().outcome.prepared.scale;
  const std::string* id =
      pick(ui, "scale", choices,
           scene.pipeline.scale.id.empty() ? unasked : scene.pipeline.scale.id, box);
  if (id == nullptr) return;
  scene.pipeline.scale.id = *id;
  workspace.edit(std::move(scene));
}

void draw_reduce_menu(Ui& ui, UiState& state, const Box& box) {
  Scene scene = state.workspace.scene();
  const auto choices = choices_of({"", "pipeline.reduce.none"}, state.workspace.catalogue.reducers);
  const std::string* id = pick(ui, "reduce", choices, scene.pipeline.reduce.id, box);
  if (id == nullptr || *id == scene.pipeline.reduce.id) return;
  if (id->empty() || scene.pipeline.reduce.id.empty()) scene.data.view = {};
  scene.swap_in(scene.pipeline.reduce, *id);
  state.workspace.edit(std::move(scene));
}

void draw_cluster_on_menu(Ui& ui, UiState& state, const Box& box) {
  Scene scene = state.workspace.scene();
  const std::vector<Choice> choices{{"", "pipeline.cluster-on.original"},
                                    {"reduced", "pipeline.cluster-on.reduced"}};
  const std::string* id =
      pick(ui, "cluster-on", choices, scene.pipeline.cluster_reduced ? "reduced" : "", box);
  if (id == nullptr) return;
  scene.pipeline.cluster_reduced = !id->empty();
  state.workspace.edit(std::move(scene));
}

void draw_view_menu(Ui& ui, UiState& state, const Box& box) {
  Workspace& workspace = state.workspace;
  const Prepared& prepared = workspace.track().outcome.prepared;
  std::vector<Choice> choices;
  const auto offer = [&](const std::string& id, bool possible) {
    if (possible) choices.push_back({id, "pipeline.view." + id});
  };
  const bool reduced = workspace.reducer() != nullptr;
  offer(kProjectionView, !reduced && suits_projection(workspace.catalogue, workspace.scene()));
  offer("columns", true);
  offer("3d", workspace.table().columns() > 2);
  offer("embedding", reduced && prepared.components > 0);
  offer("embedding-3d", prepared.components > 2);
  const char* current = prepared.embedded ? (prepared.solid ? "embedding-3d" : "embedding")
                                          : (prepared.solid ? "3d" : "columns");
  if (prepared.has(kProjectionView)) current = kProjectionView;
  const std::string* id = pick(ui, "view", choices, current, box);
  if (id == nullptr) return;
  Scene scene = workspace.scene();
  // The axes mean other columns in another space, so they start afresh.
  if (*id == kProjectionView || id->starts_with("embedding") != prepared.embedded)
    scene.data.view = {};
  scene.data.view.view = *id;
  workspace.edit(std::move(scene));
}

bool needs_preparation(const Workspace& workspace) {
  return workspace.table().columns() > 2 || workspace.reducer() != nullptr ||
         !workspace.track().outcome.prepared.scale.empty();
}

void draw_preparation_section(Ui& ui, UiState& state, Stack& column) {
  Workspace& workspace = state.workspace;
  const Spec* reducer = workspace.reducer();
  const bool many = workspace.table().columns() > 2;
  column.heading("pipeline.section");
  draw_scale_menu(ui, state, column.take(ui.row));
  draw_reduce_menu(ui, state, next_row(ui, column));
  if (reducer != nullptr && reducer == workspace.reducer())
    draw_reducer(ui, state, column, *reducer);
  if (!many && reducer == nullptr) return;
  draw_view_menu(ui, state, next_row(ui, column));
  draw_axis_menus(ui, workspace, column);
}

}  // namespace cp::inline features
