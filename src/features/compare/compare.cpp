#include "features/compare/compare.hpp"

#include "app/scene/comparison.hpp"
#include "app/view/folds.hpp"
#include "app/view/offered.hpp"
#include "features/setup/setup.hpp"
#include "features/shell/layout.hpp"
#include "features/shell/notices.hpp"
#include "ui/controls/mark_legend.hpp"
#include "ui/controls/parameter_control.hpp"
#include "ui/controls/toolbar.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

constexpr float kLeastPaneWidth = 160;
constexpr float kLeastPaneHeight = 205;

/// The model whose settings are on show.
struct Chosen {
  int model = 0;
};

int models_in(const UiState& state) {
  return count(state.workspace.scene().models);
}

/// Its clusters, scores and time, or else why it has none.
std::vector<Span> summary(const Ui& ui, Workspace& workspace, int model) {
  Track& track = workspace.track(model);
  if (!track.problem.empty())
    return ui.texts.spans(with_control_name(ui.texts, workspace, track.problem),
                          point_names(workspace.table()));
  const PanelSpec* scores = find_panel(workspace.catalogue, "scores");
  const Panel none;
  const Panel& panel = scores != nullptr ? track.ask(*scores).panel : none;
  if (track.overdue()) {
    const double share = track.progress < 1 ? track.progress : 0;
    return ui.texts.spans({"compare.running", {{"percent", std::floor(100 * share)}}});
  }
  if (track.steps == 0) return {};
  std::vector<Span> spans;
  const auto add = [&](const Message& message) {
    append_spans(spans, ui.texts.spans(message), " · ");
  };
  for (const auto& [key, value] : track.shot.frame.figures) {
    if (key == "figure.clusters") add({"compare.clusters", {{"clusters", value}}});
    if (key == "detector.figure.outliers") add({"detector.outliers", {{"count", value}}});
    if (key == "detector.figure.novelties") add({"detector.novelties", {{"count", value}}});
    if (key == "figure.noise" && value.number() > 0) add({"compare.noise", {{"noise", value}}});
  }
  for (const auto& [key, value] : panel.figures) {
    const Record score{{"score", std::round(value.number() * 100) / 100 + 0},
                       {"rows", panel.sample}};
    if (key == "scores.ari") add({"compare.ari", score});
    if (key != "scores.silhouette" || !value.is_number()) continue;
    add({panel.sample > 0 ? "compare.silhouette_sampled" : "compare.silhouette", score});
    if (panel.values.has("metric"))
      spans.push_back({ui.texts.plain({"compare.metric", panel.values})});
  }
  const double tenths = std::max(std::round(track.outcome.milliseconds * 10), 1.0);
  add({"compare.time", {{"time", tenths < 100 ? tenths / 10 : std::round(tenths / 10)}}});
  return spans;
}

/// The parameter that an embed shows under a model's plot, or null.
const Parameter* offered_parameter(const Workspace& workspace, int model) {
  const Selection& controls = workspace.presentation.controls;
  const Spec& spec = workspace.algorithm(model);
  for (const Parameter& parameter : spec.parameters) {
    if (offers_for_model(controls, spec, parameter)) return &parameter;
  }
  return nullptr;
}

/// Its title leaves `spare` pixels free on the right.
void draw_pane(Ui& ui, UiState& state, int model, Box box, float spare) {
  Workspace& workspace = state.workspace;
  const bool full = workspace.presentation.controls.all();
  const bool chosen = full && model == state.of<Chosen>().model;
  const std::string id = "pane." + std::to_string(model);
  ui.paint.card(box, ui.theme.plot, chosen ? ui.theme.accent : ui.theme.line, 8);
  box = box.inset(1, 1);

  const Box head = box.cut_top(ui.row);
  const Touch touch = full ? ui.press(id, head) : Touch{};
  if (touch.clicked) state.of<Chosen>().model = model;

  if (chosen || touch.hovered)
    ui.paint.box(head.inset(2, 2), chosen ? ui.theme.accent_soft : ui.theme.button, 6);
  Box room = head.inset(10, 0);
  room.right -= spare;
  std::string title;
  for (const Span& span : model_title(ui.texts, workspace, model)) {
    const TextStyle style = span.bold ? kStrong : kSmall;
    const std::string text = fitted(ui.paint, span.text, style, room.width());
    if (room.width() > 30)
      ui.paint.text({room.left, room.centre().y}, text, ui.theme.text, style, kLeft);
    room.left += ui.paint.width(text, style) + 4;
    title += span.text;
  }
  ui.expose(
      {.id = id, .kind = full ? "toggle" : "heading", .label = title, .box = head, .on = chosen});

  const Parameter* parameter = full ? nullptr : offered_parameter(workspace, model);
  const Box control = box.cut_bottom(parameter != nullptr ? ui.row + 6 : 0);
  // The room does not follow the text, so that the plots hold still and are all one size.
  const Box foot = box.cut_bottom(box.width() < 250   ? 56
                                  : box.width() < 480 ? 42
                                                      : 28)
                       .inset(10, 0);
  state.plot_of(model).draw(ui, box, *state.tool, {});

  const Paragraph text =
      shrunk_to_fit(ui.paint, summary(ui, workspace, model), kSmall.size, 10, foot);
  const bool stuck = !workspace.track(model).problem.empty();
  ui.paint.push_clip(foot);
  text.draw_centred(ui.paint, foot, stuck ? ui.theme.warning_text : ui.theme.text);
  ui.paint.pop_clip();
  if (ui.touch(id + ".summary", foot).hovered)
    ui.tip = stuck ? text.plain() : ui.texts["compare.scores_tip"];
  ui.expose({.id = id + ".summary", .kind = "text", .label = text.plain(), .box = foot});
  if (parameter == nullptr) return;
  const ParameterControl widgets(workspace, model, *parameter);
  if (widgets.applies()) widgets.draw_inline(ui, control.inset(10, 3));
}

Places draw_panes(Ui& ui, UiState& state, Box box) {
  Workspace& workspace = state.workspace;
  const Presentation& presentation = workspace.presentation;
  // All the plots show the same ground: each takes the view of the one before it.
  state.plot.share_view(state.plot_of(std::exchange(state.steered_model, 0)));
  if (offers_tools(presentation))
    draw_toolbar(ui, state,
                 box.cut_top(ui.row + 10).inset(10, 0).cut_bottom(ui.row + 2).cut_top(ui.row));
  draw_legend(ui, workspace,
              box.cut_bottom(legend_height(box.inset(box.width() / 4, 0))).inset(12, 0));
  const int panes = models_in(state);
  const int columns = columns_for(panes, box);
  const int rows = (panes + columns - 1) / columns;
  Box corner;
  {
    Stack column(ui, "panes", box, {7, 3});
    const float least = kLeastPaneHeight + (presentation.controls.all() ? 0 : ui.row);
    const float height = std::max(std::floor((box.height() - 8) / rows), least);
    Box row;
    for (int model = 0; model < panes; ++model) {
      if (model % columns == 0) row = column.take(height);
      Plot& plot = state.plot_of(model);
      if (model > 0) plot.share_view(state.plot_of(model - 1));
      const Box pane = row.cut_left(std::floor(column.width() / columns)).inset(3, 3);
      const bool last = model == columns - 1;
      if (last) corner = {pane.left, box.top + 9, pane.right - 3, box.top + ui.row + 5};
      draw_pane(ui, state, model, pane, last ? reset_width(ui, state) : 0);
    }
  }
  ui.animating = state.plot.share_view(state.plot_of(panes - 1)) || ui.animating;
  box.cut_top(ui.row + 4);
  return {box, corner};
}

void draw_model_section(Ui& ui, UiState& state, Stack& column) {
  Workspace& workspace = state.workspace;
  const int model = state.of<Chosen>().model;
  draw_algorithm_section(ui, state, column, model);
  column.take(8);
  const auto pressed = [&](const std::string& id, bool enabled = true) {
    return column.button({.id = id, .enabled = enabled, .tip = ui.texts[id + "_tip"]});
  };
  Scene scene = workspace.scene();
  std::vector<Stage>& models = scene.models;
  const bool room = count(models) < kMostModels;
  if (pressed("compare.add", room)) add_rival(scene, workspace.catalogue);
  if (pressed("compare.copy", room)) models.push_back(models[model]);
  if (count(models) > models_in(state)) state.of<Chosen>().model = count(models) - 1;
  if (pressed("compare.remove", count(models) > 2)) models.erase(models.begin() + model);
  if (pressed("compare.explore")) single_out(scene, model);
  if (pressed("compare.overview")) set_mode(scene, workspace.catalogue, "overview");
  workspace.edit(std::move(scene));
}

}  // namespace

std::vector<Span> model_title(const Texts& texts, Workspace& workspace, int model) {
  const Spec& spec = workspace.algorithm(model);
  const std::vector<Stage>& models = workspace.scene().models;
  const Track& track = workspace.track(model);
  Record values = track.algorithm == spec.id ? track.outcome.parameters : Record{};
  values.merge(models[model].chosen);
  std::string differing;
  std::string main;
  for (const Parameter& parameter : spec.parameters) {
    const std::string& name = parameter.name;
    const Value& value = values[name];
    const bool differs = std::ranges::any_of(models, [&](const Stage& other) {
      return other.id == spec.id && other.chosen[name] != models[model].chosen[name];
    });
    if (value.is_none() || !(differs || parameter.control.place == Control::Place::main)) continue;
    if (!differs && !ParameterControl(workspace, model, parameter).applies()) continue;
    (differs ? differing : main) += ' ' + (&parameter == spec.count_parameter() ? "k" : name) +
                                    '=' + (value.is_array() ? "…" : show(value));
  }
  return {{texts[spec.id + ".title"], true}, {differing + main}};
}

int columns_for(int panes, const Box& box) {
  int best = 1;
  float largest = 0;
  for (int columns = 1; columns <= panes && box.width() / columns >= kLeastPaneWidth; ++columns) {
    // A pane's title and scores take some of its height, and data is mostly wider than tall.
    const int rows = (panes + columns - 1) / columns;
    const float side = std::min(box.width() / columns / 1.3F, box.height() / rows - 70);
    if (columns == 1 || side > largest) best = columns, largest = side;
  }
  return best;
}

Places draw_compare(Ui& ui, UiState& state, Box box) {
  Workspace& workspace = state.workspace;
  workspace.timeline.seek(workspace.track(), kLastStep);
  state.of<Chosen>().model = std::min(state.of<Chosen>().model, models_in(state) - 1);
  if (workspace.presentation.controls.all()) {
    const bool stacked = is_stacked(box);
    Box side = stacked ? box.cut_bottom(std::round(box.height() * 0.3F))
                       : box.cut_left(std::min(256.0F, std::round(box.width() * 0.36F)));
    ui.paint.box(stacked ? side.cut_top(1) : box.cut_left(1), ui.theme.line, 0);
    Stack column(ui, "compared", side);
    column.heading("compare.chosen");
    draw_model_section(ui, state, column);
    column.heading("section.data");
    draw_data_section(ui, state, column);
  }
  return draw_panes(ui, state, box);
}

}  // namespace cp::inline features
