#include "features/sharing/sharing.hpp"

#include "core/text.hpp"
#include "features/export/slide.hpp"
#include "features/sharing/handout_state.hpp"
#include "features/sharing/homework.hpp"
#include "features/shell/layout.hpp"
#include "ui/controls/parameter_control.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

constexpr const char* kKinds[] = {"link", "iframe", "tag", "jsx"};
/// A browser takes long to lay out more.
constexpr std::size_t kMostShownBytes = 20'000;

struct Sharing {
  Handout handout;
};

/// The browser's text for a handout, and the keys of the notes that go under it.
struct ShareText {
  std::string text;
  std::string note;
  CP_RECORD(text, note)
};

/// The last answer, and the handout, result, step and revision that were last asked about.
struct Writing {
  ShareText answer;
  std::optional<std::tuple<Handout, int, int, int>> asked;
};

bool can_picture(UiState& state) {
  constexpr int kMostPoints = 5000;
  const Handout& handout = state.of<Sharing>().handout;
  // The finished run is the answer of an exercise by hand.
  return handout.is_tag() && handout.exercise(state.workspace) != "by-hand" &&
         state.workspace.table().rows() <= kMostPoints &&
         !state.workspace.track().wanted().stands_in;
}

/// Whether it was pressed.
bool draw_tick(Ui& ui, Stack& column, const std::string& id, const std::string& label, bool on) {
  const Box box = column.take_inline(std::ceil(ui.paint.width(label, kBody)) + 34);
  const Touch touch = ui.press(id, box);
  const Pixel at{box.left + 8, box.centre().y};
  const Box square{at.x - 8, at.y - 8, at.x + 8, at.y + 8};
  if (on) {
    ui.paint.box(square, ui.theme.accent, 4);
    const Pixel mark[] = {{at.x - 4, at.y}, {at.x - 1, at.y + 3}, {at.x + 4, at.y - 3.5F}};
    ui.paint.line(mark, ui.theme.on_accent, 1.8F, false);
  } else {
    ui.paint.card(square, ui.theme.field, ui.theme.muted, 4);
  }
  ui.paint.text({box.left + 23, at.y}, fitted(ui.paint, label, kBody, box.width() - 23),
                ui.theme.text, kBody, kLeft);
  ui.expose({.id = id, .kind = "toggle", .label = label, .box = box, .on = on});
  return touch.clicked;
}

void draw_ticks(Ui& ui, Stack& column, Handout& handout, const std::vector<Tickable>& items) {
  for (const Tickable& item : items) {
    const std::string label = item.stage.empty() ? ui.texts[item.label]
                                                 : plain_name(ui.texts, {item.stage}, {item.label});
    if (draw_tick(ui, column, "share.tick." + item.word, label, handout.ticked(item)))
      handout.flip(item);
  }
}

void draw_choices(Ui& ui, UiState& state, Stack& column) {
  const Workspace& workspace = state.workspace;
  const Track& track = workspace.track();
  Handout& handout = state.of<Sharing>().handout;
  const bool offered = can_be_by_hand(workspace);
  const std::string exercise = handout.exercise(workspace);
  if (!offered && !exercise.empty()) draw_homework(ui, state, column, handout);
  if (offered || exercise != "by-hand") column.heading("share.readers");
  if (offered)
    handout.by_hand ^=
        draw_tick(ui, column, "share.by_hand", ui.texts["share.by_hand"], handout.by_hand);
  if (exercise == "by-hand") {
    if (!offered) return;
    const char* points =
        has_points_for_hand(workspace) ? "share.by_hand.own" : "share.by_hand.made";
    column.note("share.by_hand.note", {points});
    return draw_homework(ui, state, column, handout);
  }
  handout.everything ^=
      draw_tick(ui, column, "share.everything", ui.texts["share.everything"], handout.everything);
  if (track.step() < track.steps) {
    handout.at_step ^=
        draw_tick(ui, column, "share.step",
                  ui.texts.plain({"share.step", {{"step", track.step()}}}), handout.at_step);
  }
  handout.autoplay ^=
      draw_tick(ui, column, "share.autoplay", ui.texts["share.autoplay"], handout.autoplay);
  if (can_picture(state))
    handout.picture ^=
        draw_tick(ui, column, "share.picture", ui.texts["share.picture"], handout.picture);
  if (handout.everything) return;
  column.heading("share.controls");
  draw_ticks(ui, column, handout, tickable_controls(workspace));
  const std::vector<Tickable> panels = tickable_panels(workspace);
  if (panels.empty()) return;
  column.heading("share.panels");
  draw_ticks(ui, column, handout, panels);
}

/// The browser compresses the points, so the text comes a moment after it is asked for.
void refresh(Ui& ui, UiState& state) {
  const Handout& handout = state.of<Sharing>().handout;
  const Track& track = state.workspace.track();
  auto& [answer, asked] = state.of_dialog<Writing>();
  if (const auto sent = state.take_answer("share"); sent && asked)
    answer = from_record<ShareText>(*sent);
  const std::tuple wanted{handout, track.result_serial, track.step(),
                          state.attributes.revisions().scene};
  if (std::exchange(asked, wanted) == wanted) return;
  state.answers.erase("copy");
  const Record attributes = handout.attributes(state.workspace, state.attributes);
  // No link holds so many, and a copy for the browser to find that out could be hundreds of
  // megabytes.
  constexpr int kMostNumbers = 2'000'000;
  const Value& points = attributes["points"];
  const bool fits = points.kind() != Value::Kind::reals || count(points.reals()) <= kMostNumbers;
  // An iframe cannot grow when a narrow page puts the panels under the plot.
  state.request("share", {{"kind", handout.kind},
                          {"attributes", fits ? Value(attributes) : Value()},
                          {"picture", handout.picture && can_picture(state)
                                          ? Slide(state, {720, 520}).described_svg(ui)
                                          : Value()},
                          {"height", attributes.has("panels") ? 680 : 520}});
}

}  // namespace

void draw_share(Ui& ui, UiState& state, Stack& column) {
  Handout& handout = state.of<Sharing>().handout;
  state.workspace.timeline.pause();
  refresh(ui, state);
  Box row = column.take(ui.row);
  for (const std::string kind : kKinds) {
    const Button tab{
        .id = "share." + kind, .label = ui.texts["share." + kind], .on = kind == handout.kind};
    if (!tab.at_left(ui, row)) continue;
    // A link is usually for the full playground, and an embed for a few controls.
    if ((kind == "link") != (handout.kind == "link")) handout.everything = kind == "link";
    handout.kind = kind;
  }
  const auto& [text, note] = state.of_dialog<Writing>().answer;
  const Button copy{.id = "share.copy",
                    .label = ui.texts["share.copy"],
                    .look = Button::Look::primary,
                    .enabled = !text.empty()};
  if (copy.draw(ui, row.cut_right(copy.width(ui)))) state.request("copy", {{"text", text}});
  column.take(10);
  // Without the clipboard, all of it has to be there to be selected.
  const bool refused = !state.error_of("copy").is_none();
  const bool cut = text.size() > kMostShownBytes && !refused;
  code_box(ui, "share.text", ui.texts["share." + handout.kind], column.take(112),
           cut ? cut_between_letters(text, kMostShownBytes) : text, true);
  column.take(6);
  if (cut) column.paragraph("share.cut", {"share.cut"}, kSmall, ui.theme.warning_text);
  const std::vector<std::string> notes = split(note, " ");
  for (int i = 0; i < count(notes); ++i) {
    column.paragraph(i == 0 ? "share.note" : "share.note." + std::to_string(i), {notes[i]}, kSmall,
                     notes[i] == "share.classic" ? ui.theme.muted : ui.theme.warning_text);
    column.take(4);
  }
  draw_copy_status(ui, state, column);
  draw_choices(ui, state, column);
}

}  // namespace cp::inline features
