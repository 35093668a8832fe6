#include "features/sharing/sharing.hpp"

#include "app/attributes/value_text.hpp"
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
  /// The last one that the browser was asked to write, and the last answer.
  Handout asked;
  Record answer;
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
  const Touch touch = ui.touch(id, box);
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
  if (touch.hovered) ui.cursor = "pointer";
  ui.expose({.id = id, .kind = "toggle", .label = label, .box = box, .on = on});
  return touch.clicked || ui.mirror.take(id);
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
    column.paragraph("share.by_hand.note", {points}, kSmall, ui.theme.muted);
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
  Sharing& sharing = state.of<Sharing>();
  const Track& track = state.workspace.track();
  if (state.answers.contains("share")) sharing.answer = state.answers["share"];
  // Opening a dialog clears the answers, and with them this note of what was asked.
  const Record asked{{"results", track.result_serial},
                     {"step", track.step()},
                     {"revision", state.attributes.revisions().scene}};
  if (!state.answers.contains("share.asked")) sharing.answer = {{"text", ""}, {"note", ""}};
  if (state.answers["share.asked"] == asked && sharing.asked == sharing.handout) return;
  state.answers["share.asked"] = asked;
  state.answers.erase("copy");
  sharing.asked = sharing.handout;
  const Record attributes = sharing.handout.attributes(state.workspace, state.attributes);
  // An iframe cannot grow when a narrow page puts the panels under the plot.
  state.request("share", {{"kind", sharing.handout.kind},
                          {"attributes", attributes},
                          {"picture", sharing.handout.picture && can_picture(state)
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
  const Record& answer = state.of<Sharing>().answer;
  const std::string& text = answer["text"].text();
  const Button copy{.id = "share.copy",
                    .label = ui.texts["share.copy"],
                    .look = Button::Look::primary,
                    .enabled = !text.empty()};
  if (copy.draw(ui, row.cut_right(copy.width(ui)))) state.request("copy", {{"text", text}});
  column.take(10);
  // Without the clipboard, all of it has to be there to be selected.
  const bool refused = state.answers.contains("copy") && state.answers["copy"].has("error");
  const bool cut = text.size() > kMostShownBytes && !refused;
  std::size_t end = cut ? kMostShownBytes : text.size();
  while (cut && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80) --end;
  code_box(ui, "share.text", ui.texts["share." + handout.kind], column.take(112),
           text.substr(0, end) + (cut ? "…" : ""), true);
  column.take(6);
  if (cut) column.paragraph("share.cut", {"share.cut"}, kSmall, ui.theme.warning_text);
  const std::vector<std::string> notes = split(answer["note"].text(), " ");
  for (int i = 0; i < count(notes); ++i) {
    column.paragraph(i == 0 ? "share.note" : "share.note." + std::to_string(i), {notes[i]}, kSmall,
                     notes[i] == "share.classic" ? ui.theme.muted : ui.theme.warning_text);
    column.take(4);
  }
  draw_copy_status(ui, state, column);
  draw_choices(ui, state, column);
}

}  // namespace cp::inline features
