#include "app/attributes/value_text.hpp"
#include "app/scene/comparison.hpp"
#include "app/view/folds.hpp"
#include "features/photo/views.hpp"
#include "features/shell/layout.hpp"
#include "features/shell/notices.hpp"
#include "ui/controls/narration.hpp"
#include "ui/controls/transport.hpp"
#include "ui/widgets/inputs.hpp"

namespace cp::inline features {
namespace {

/// The answer of a service of web/services/photo.ts, once. A failure becomes a complaint.
std::optional<Record> take_answer(UiState& state, const std::string& service) {
  std::optional<Record> answer = state.take_answer(service);
  if (answer && answer->has("error"))
    state.workspace.complain("photo", {Error::kInvalidData, {"photo.error." + service, *answer}});
  return answer;
}

void set_option(Workspace& workspace, const std::string& name, const Value& value) {
  Scene scene = workspace.scene();
  value.is_none() ? scene.extras.erase(name) : scene.extras.set(name, value);
  workspace.complaints.erase(name);
  workspace.edit(std::move(scene));
}

/// Has the Scene's picture decoded, one at a time.
void tend_picture(UiState& state) {
  Workspace& workspace = state.workspace;
  Value& asked = state.of<Studio>().asked;
  Photo& photo = state.of<Studio>().photo;
  if (const auto strip = take_answer(state, "decode_photo")) {
    photo = {std::exchange(asked, {}), from_record<Strip>(*strip)};
    workspace.refresh();
  }
  const Value wanted = photo_options(workspace.catalogue, workspace.scene()).photo;
  if (asked.is_none() && wanted != photo.source)
    state.request("decode_photo", {{"photo", asked = wanted}});
}

Repainted repainted(UiState& state, const char* analysis, const Strip& strip) {
  Workspace& workspace = state.workspace;
  const Record options{{"strip", to_record(strip)},
                       {"position", state.of<Studio>().photo.position}};
  const PanelSpec& spec = *find_panel(workspace.catalogue, analysis);
  return from_record<Repainted>(workspace.track().ask(spec, options).panel.values);
}

/// The full picture goes through the engine a strip at a time, so that memory stays small. Anything
/// that changes the result ends it.
void tend_saving(UiState& state) {
  Studio& studio = state.of<Studio>();
  const Track& track = state.workspace.track();
  if (const auto answer = take_answer(state, "save_photo")) {
    studio.strip = from_record<Strip>(*answer);
    studio.saving = studio.saving && !studio.strip.pixels.is_none();
  }
  // A fit that is running, as after a typed value, is waited for.
  if (track.settled() && std::exchange(studio.wanted, false) && track.problem.empty()) {
    studio.saving = true;
    studio.shot_serial = track.shot_serial;
    state.request("save_photo", {{"photo", studio.photo.source}});
  }
  studio.saving = studio.saving && track.settled() && track.shot_serial == studio.shot_serial;
  if (!studio.saving) studio.strip = {};
  if (studio.strip.pixels.is_none()) return;
  const Repainted done = repainted(state, "photo-strip", studio.strip);
  if (done.top != studio.strip.top) return;
  state.request("save_photo", {{"pixels", done.pixels}});
  studio.strip = {};
}

void draw_option(Ui& ui, Workspace& workspace, const std::string& name, Box row) {
  const Parameter parameter = photo_parameter(workspace.catalogue, name);
  const Value value = photo_settings(workspace.catalogue, workspace.scene())[name];
  const std::string label = ui.texts["photo.option." + name];
  const Box title = row.cut_left(std::ceil(ui.paint.width(label, kBody)) + 10);
  ui.paint.text({title.left, title.centre().y}, label, ui.theme.text, kBody, kLeft);
  if (ui.touch(name + ".label", title).hovered) ui.tip = ui.texts["photo.help." + name];
  const Box field = row.cut_right(50).inset(0, ui.row > 30 ? 5 : 3);
  row.cut_right(8);
  const Slider slider{name, label, slider_scale(parameter, workspace.span()), value.number(),
                      value_text(value)};
  if (const auto moved = slider.draw(ui, row)) set_option(workspace, name, *moved);
  const auto typed =
      number_field(ui, name + ".value", ui.texts.plain({"control.typed", {{"name", label}}}), field,
                   slider.spoken);
  if (!typed) return;
  workspace.attempt("typed", [&] { set_option(workspace, name, parse_value(parameter, *typed)); });
}

void draw_options(Ui& ui, Workspace& workspace, Stack& column) {
  const std::string algorithm = photo_options(workspace.catalogue, workspace.scene()).algorithm;
  Menu menu{"photo-algorithm", ui.texts["section.algorithm"]};
  const std::vector<std::string> ids = photo_parameter(workspace.catalogue, menu.id).choices;
  for (const std::string& id : ids) {
    menu.add(ui.texts[id + ".title"], id == algorithm);
  }
  const Selection& controls = workspace.presentation.controls;
  if (!controls.given || controls.has("algorithm")) {
    if (const auto picked = menu.draw(ui, column.take(ui.row)))
      set_option(workspace, menu.id, ids[*picked]);
    column.take(kGap);
  }
  for (const std::string& name :
       {photo_size_option(workspace.catalogue, workspace.scene()), std::string("position")}) {
    if (controls.given && !controls.has(name) && !controls.lists("parameters")) continue;
    draw_option(ui, workspace, "photo-" + name, column.take(ui.row));
    column.take(kGap);
  }
}

void draw_files(Ui& ui, UiState& state, Stack& column) {
  Workspace& workspace = state.workspace;
  Studio& studio = state.of<Studio>();
  const Photo& photo = state.of<Studio>().photo;
  const auto pressed = [&](const std::string& id, const std::string& key, bool enabled) {
    return column.button(
        {.id = id, .label = ui.texts[key], .enabled = enabled, .tip = ui.texts[id + "_tip"]});
  };
  const bool changeable = !workspace.presentation.readonly;
  if (changeable && pressed("photo.open", "photo.open", true)) state.request("pick_photo", {});
  const bool busy = studio.saving || studio.wanted;
  if (pressed("photo.save", busy ? "photo.saving" : "photo.save",
              !busy && workspace.track().problem.empty())) {
    workspace.timeline.pause();
    studio.wanted = ui.animating = true;
  }
  if (changeable && workspace.scene().extras.has("photo") &&
      pressed("photo.built_in", "photo.built_in", true))
    set_option(workspace, "photo", {});
  if (!photo.sample || photo.sample->rows() == 0) return;
  const Strip& strip = photo.strip;
  Record sizes = to_record(strip);
  sizes.set("rows", photo.sample->rows());
  const bool reduced = strip.width != strip.full_width || strip.height != strip.full_height;
  column.note("photo.sizes", {reduced ? "photo.sizes_reduced" : "photo.sizes", sizes});
}

Places draw_pictures(Ui& ui, UiState& state, const Repainted& result, Box box) {
  Workspace& workspace = state.workspace;
  const Photo& photo = state.of<Studio>().photo;
  ui.paint.box(box, ui.theme.plot, 0);
  if (workspace.presentation.has_playback()) {
    Box bar = box.cut_bottom(ui.row + 16);
    ui.paint.box(bar, ui.theme.panel, 0);
    ui.paint.box({bar.left, bar.top, bar.right, bar.top + 1}, ui.theme.line, 0);
    draw_transport(ui, workspace, bar.inset(12, 8));
  }
  const Box narration = box.cut_bottom(narration_height(box.width()));
  if (photo.sample && photo.sample->rows() == 0) {
    Stack column(ui, "photo.empty", narration);
    column.paragraph("narration", {"photo.empty"}, kBody, ui.theme.text);
  } else if (photo.sample) {
    draw_narration(ui, state, narration, reset_width(ui, state));
    Box room = box.inset(14, 4);
    draw_palette(ui, result, room.cut_bottom(26));
    const Box credit = room.cut_bottom(photo.source.is_text() ? 22 : 8);
    if (photo.source.is_text()) {
      const std::string label = ui.texts["photo.credit"];
      ui.paint.text({credit.right, credit.centre().y}, label, ui.theme.muted, kTiny, kRight);
      ui.expose({.id = "photo.credit", .kind = "text", .label = label, .box = credit});
    }
    draw_photo_pair(ui, photo.strip, result, room);
  }
  return {box, narration.inset(10, 0)};
}

}  // namespace

void take_photo(Ui& /*ui*/, UiState& state) {
  Workspace& workspace = state.workspace;
  const auto file = take_answer(state, "pick_photo");
  if (!file) return;
  const Presentation& presentation = workspace.presentation;
  Scene scene = workspace.scene();
  // An embed without a header would have no way back.
  if (!file->has("data") || presentation.readonly ||
      !(in_photo(scene) || presentation.controls.all()))
    return;
  set_mode(scene, workspace.catalogue, "photo");
  scene.extras.set("photo", *file);
  workspace.complaints.erase("photo");
  workspace.edit(std::move(scene));
}

Scene photo_stand_in(UiState& state, const Scene& scene) {
  return state.of<Studio>().photo.stand_in(state.workspace.catalogue, scene);
}

Places draw_photo(Ui& ui, UiState& state, Box box) {
  Workspace& workspace = state.workspace;
  tend_picture(state);
  tend_saving(state);
  const Photo& photo = state.of<Studio>().photo;
  const Repainted result =
      photo.strip.pixels.is_none() ? Repainted{} : repainted(state, "photo", photo.strip);
  if (workspace.presentation.controls.lists("none")) return draw_pictures(ui, state, result, box);

  const bool stacked = is_stacked(box);
  Box side = stacked ? box.cut_bottom(std::round(box.height() * 0.28F))
                     : box.cut_left(std::min(257.0F, std::round(box.width() * 0.33F)));
  ui.paint.box(stacked ? side.cut_top(1) : side.cut_right(1), ui.theme.line, 0);
  {
    Stack column(ui, "photo", side, {14, 12});
    draw_options(ui, workspace, column);
    column.take(6);
    draw_files(ui, state, column);
    if (photo.sample) {
      column.heading("photo.space");
      draw_colour_cube(ui, state.of<Studio>(), *photo.sample, result,
                       column.take(std::min(column.width(), 240.0F)));
    }
  }
  return draw_pictures(ui, state, result, box);
}

}  // namespace cp::inline features
