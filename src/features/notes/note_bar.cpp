#include "features/notes/note_bar.hpp"

#include <cmath>

#include "app/scene/notes.hpp"
#include "core/rounding.hpp"
#include "features/notes/notes_state.hpp"
#include "ui/widgets/inputs.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

struct Noting {
  /// The note that is being worded, and how many there were when it was picked.
  int picked = 0;
  int notes = 0;
  Value checked;
  std::shared_ptr<const char> lineage;
};

/// In the order of `Note::Kind`.
constexpr const char* kKinds[] = {"notes.text", "notes.circle", "notes.arrow", "notes.distance"};

/// A field with its name before it.
std::optional<std::string> draw_field(Ui& ui, const std::string& id, const Message& name, Box box,
                                      const std::string& text) {
  const std::string label = ui.texts.plain(name);
  const Box words = box.cut_left(std::ceil(ui.paint.width(label, kSmall)) + kGap);
  ui.paint.text({words.left, words.centre().y}, label, ui.theme.muted, kSmall, kLeft);
  return text_field(ui, id + ".value", label, box.inset(0, 2), text);
}

/// A circle reaches as far as the arrow did, and an arrow as far as the circle.
void change_kind(const UiState& state, Note& note, Note::Kind kind) {
  const Camera& camera = state.plot.camera();
  const Place from = place_of(state.workspace.plotted(), state.workspace.table(), note.at);
  const Pixel at = camera.to_screen(from);
  const Place usual = camera.snap(
      {at.x + static_cast<float>(note.radius > 0 ? note.radius * camera.scale() : 60), at.y});
  const Place to = note.to.is_none()
                       ? usual
                       : place_of(state.workspace.plotted(), state.workspace.table(), note.to);
  if (note.to.is_none()) note.to = Point{to.x, to.y};
  note.radius =
      round_to_digits(std::max(std::hypot(to.x - from.x, to.y - from.y), 4 / camera.scale()), 3);
  note.kind = kind;
}

void draw_note_fields(Ui& ui, UiState& state, Scene& scene, Box first, Box second) {
  Noting& own = state.of<Noting>();
  Value::List notes = notes_of(scene);
  if (std::exchange(own.notes, count(notes)) != count(notes)) own.picked = count(notes) - 1;
  if (notes.empty()) {
    const Paragraph tip(ui.paint, {{ui.texts["tool.note_tip"]}}, kSmall, first.width());
    return tip.draw(ui.paint, {first.left, first.top + 6}, ui.theme.muted);
  }
  Menu which{"note", ui.texts["tool.note"], {}, own.picked};
  for (int i = 1; i <= count(notes); ++i) which.options.push_back(std::to_string(i));
  own.picked = which.draw(ui, first.cut_left(56)).value_or(own.picked);
  first.cut_left(kGap);
  const Button remove{.id = "note.remove",
                      .label = ui.texts["notes.remove"],
                      .icon = Icon::close,
                      .icon_only = true};
  if (remove.at_right(ui, first)) {
    notes.erase(notes.begin() + own.picked);
    return set_notes(scene, notes);
  }
  Note note;
  if (refusal_of("note", [&] { note = read_note(notes[own.picked], 0); })) return;
  const Value before = note.written();
  const Menu kind{
      "note.kind",
      ui.texts["notes.kind"],
      {ui.texts[kKinds[0]], ui.texts[kKinds[1]], ui.texts[kKinds[2]], ui.texts[kKinds[3]]},
      static_cast<int>(note.kind)};
  if (const auto picked = kind.draw(ui, first.cut_left(104)))
    change_kind(state, note, static_cast<Note::Kind>(*picked));
  first.cut_left(10);
  note.steps = draw_field(ui, "note.steps", {"notes.steps"},
                          first.cut_left(std::min(first.width(), 110.0F)), note.steps)
                   .value_or(note.steps);
  first.cut_left(10);
  note.text =
      draw_field(ui, "note.text", {"notes.words"}, second.width() > 0 ? second : first, note.text)
          .value_or(note.text);
  if (note.written() == before) return;
  state.workspace.attempt("typed", [&] {
    notes[own.picked] = read_note(note.written(), own.picked + 1).written();
    set_notes(scene, notes);
  });
}

}  // namespace

void draw_note_bar(Ui& ui, UiState& state, Box& stage) {
  Workspace& workspace = state.workspace;
  if (workspace.presentation.readonly) return;
  const auto next_row = [&] { return stage.cut_top(ui.row + 4).inset(12, 2); };
  Scene scene = workspace.scene();
  const Box first = next_row();
  draw_note_fields(ui, state, scene, first, stage.width() < 520 ? next_row() : Box{});

  Box row = next_row();
  Annotations& own = scene.data.annotations;
  const Button fix{.id = "note.window",
                   .label = ui.texts["notes.window"],
                   .on = own.fixed(),
                   .tip = ui.texts["notes.window_tip"]};
  if (fix.at_right(ui, row)) {
    const Camera& camera = state.plot.camera();
    const Box inner = camera.fitted_box();
    const Place low = camera.snap({inner.left, inner.bottom});
    const Place high = camera.snap({inner.right, inner.top});
    const bool fixing = !own.fixed();
    own.x_range = fixing ? Point{low.x, high.x} : Value();
    own.y_range = fixing ? Point{low.y, high.y} : Value();
  }
  const int step = workspace.track().shot.step;
  const Value caption = own.captions[std::to_string(step)];
  if (const auto typed = draw_field(ui, "note.caption", {"notes.sentence", {{"step", step}}}, row,
                                    caption.is_text() ? caption.text() : ""))
    workspace.attempt("typed", [&] { set_caption(scene, step, *typed); });
  workspace.edit(std::move(scene));
}

void tend_notes(Ui& /*ui*/, UiState& state) {
  Noting& own = state.of<Noting>();
  const Scene& scene = state.workspace.scene();
  const Value& notes = scene.data.annotations.notes;
  if (scene.table().rows() == 0 || (own.checked == notes && own.lineage == scene.table().lineage))
    return;
  own.checked = notes;
  own.lineage = scene.table().lineage;
  state.workspace.attempt("note", [&] { check_notes(scene); });
}

}  // namespace cp::inline features
