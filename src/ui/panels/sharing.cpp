#include "ui/panels/sharing.hpp"

#include "ui/layout.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp {
namespace {

constexpr const char* kKinds[] = {"link", "iframe", "tag"};

/// Whether it was pressed.
bool draw_tick(Ui& ui, Column& column, const std::string& id, const std::string& label, bool on) {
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

void draw_ticks(Ui& ui, Column& column, Handout& handout, const std::vector<Tickable>& items) {
  for (const Tickable& item : items) {
    const std::string label = ui.texts.has(item.label) ? ui.texts[item.label] : item.label;
    if (draw_tick(ui, column, "share.tick." + item.word, label, handout.ticked(item)))
      handout.flip(item);
  }
}

void draw_choices(Ui& ui, Desk& desk, Column& column) {
  const Workspace& workspace = desk.workspace;
  const Track& track = workspace.track();
  Handout& handout = desk.sharing.handout;
  column.heading("share.readers");
  handout.everything ^=
      draw_tick(ui, column, "share.everything", ui.texts["share.everything"], handout.everything);
  if (track.step() < track.steps) {
    handout.at_step ^=
        draw_tick(ui, column, "share.step",
                  ui.texts.plain({"share.step", {{"step", track.step()}}}), handout.at_step);
  }
  handout.autoplay ^=
      draw_tick(ui, column, "share.autoplay", ui.texts["share.autoplay"], handout.autoplay);
  if (handout.everything) return;
  column.heading("share.controls");
  draw_ticks(ui, column, handout, tickable_controls(workspace));
  const std::vector<Tickable> panels = tickable_panels(workspace);
  if (panels.empty()) return;
  column.heading("share.panels");
  draw_ticks(ui, column, handout, panels);
}

/// The browser compresses the points, so the text comes a moment after it is asked for.
void refresh(Desk& desk) {
  Sharing& sharing = desk.sharing;
  const Track& track = desk.workspace.track();
  if (desk.answers.contains("share")) sharing.answer = desk.answers["share"];
  // Opening a dialog clears the answers, and with them this note of what was asked.
  const Record asked{{"results", track.result_serial},
                     {"step", track.step()},
                     {"revision", desk.attributes.revision(desk.workspace)}};
  if (!desk.answers.contains("share.asked")) sharing.answer = {{"text", ""}, {"note", ""}};
  if (desk.answers["share.asked"] == asked && sharing.asked == sharing.handout) return;
  desk.answers["share.asked"] = asked;
  desk.answers.erase("copy");
  sharing.asked = sharing.handout;
  const Record attributes = sharing.handout.attributes(desk.workspace);
  // An iframe cannot grow when a narrow page puts the panels under the plot.
  desk.request("share", {{"kind", sharing.handout.kind},
                         {"attributes", attributes},
                         {"height", attributes.has("panels") ? 680 : 520}});
}

void draw_entry(Ui& ui, Desk& desk, Column& column, int index, const Record& entry) {
  const std::string id = "earlier." + std::to_string(index);
  const std::string& data = entry["data"].text();
  const std::string title = ui.texts.plain({data.empty() ? "scenes.own" : "scenes.generated",
                                            {{"rows", entry["rows"]},
                                             {"data", data + ".title"},
                                             {"algorithm", entry["algorithm"].text() + ".title"}}});
  Box box = column.take(50);
  ui.paint.box({box.left, box.top, box.right, box.top + 1}, ui.theme.line, 0);
  const Button open{.id = id + ".open", .label = ui.texts["scenes.reopen"]};
  // Removing cannot be undone, so it takes a second press.
  const bool sure = desk.answers["remove"]["id"] == entry["id"];
  const Button remove{.id = id + ".remove",
                      .label = ui.texts[sure ? "scenes.sure" : "scenes.remove"],
                      .icon = sure ? Icon::none : Icon::close,
                      .icon_only = !sure,
                      .look = sure ? Button::Look::primary : Button::Look::quiet};
  Box row = box.cut_right(open.width(ui) + kGap + remove.width(ui)).inset(0, 25 - ui.row / 2);
  ui.paint.text({box.left, box.top + 17}, fitted(ui.paint, title, kBody, box.width() - kGap),
                ui.theme.text, kBody, kLeft);
  ui.paint.text({box.left, box.top + 36}, entry["time"].text(), ui.theme.muted, kSmall, kLeft);
  ui.expose({.id = id, .kind = "text", .label = title + ", " + entry["time"].text(), .box = box});
  if (open.at_left(ui, row)) desk.request("open_scene", {{"id", entry["id"]}});
  if (!remove.at_left(ui, row)) return;
  desk.answers["remove"] = {{"id", entry["id"]}};
  if (sure) desk.request("earlier", {{"remove", entry["id"]}});
}

void draw_earlier(Ui& ui, Desk& desk, Column& column) {
  if (desk.answers.try_emplace("earlier.shown").second) desk.request("earlier", {});
  Record& shown = desk.answers["earlier.shown"];
  if (desk.answers.contains("earlier")) shown = desk.answers["earlier"];
  column.heading("scenes.earlier");
  const Value entries = shown["entries"];
  const bool any = !entries.is_none() && !entries.list().empty();
  const char* note = shown.has("error") ? "scenes.refused" : any ? "scenes.kept" : "scenes.none";
  column.paragraph("scenes.note", {note}, kSmall, ui.theme.muted);
  column.take(8);
  for (int i = 0; any && i < count(entries.list()); ++i)
    draw_entry(ui, desk, column, i, entries.list()[i].record());
}

}  // namespace

void draw_share(Ui& ui, Desk& desk, Column& column) {
  Handout& handout = desk.sharing.handout;
  desk.workspace.timeline.pause();
  refresh(desk);
  Box row = column.take(ui.row);
  for (const std::string kind : kKinds) {
    const Button tab{
        .id = "share." + kind, .label = ui.texts["share." + kind], .on = kind == handout.kind};
    if (!tab.at_left(ui, row)) continue;
    // A link is usually for the full playground, and an embed for a few controls.
    if ((kind == "link") != (handout.kind == "link")) handout.everything = kind == "link";
    handout.kind = kind;
  }
  const Record& answer = desk.sharing.answer;
  const std::string& text = answer["text"].text();
  const Button copy{.id = "share.copy",
                    .label = ui.texts["share.copy"],
                    .look = Button::Look::primary,
                    .enabled = !text.empty()};
  if (copy.draw(ui, row.cut_right(copy.width(ui)))) desk.request("copy", {{"text", text}});
  column.take(10);
  code_box(ui, "share.text", ui.texts["share." + handout.kind], column.take(112), text, true);
  column.take(6);
  if (desk.answers.contains("copy") || answer["note"].is("")) {
    draw_copy_status(ui, desk, column);
  } else {
    column.paragraph("share.note", {answer["note"].text()}, kSmall,
                     text.empty() ? ui.theme.warning_text : ui.theme.muted);
  }
  draw_choices(ui, desk, column);
}

void draw_scenes(Ui& ui, Desk& desk, Column& column) {
  const auto pressed = [&](const char* id) {
    const Button button{.id = id, .label = ui.texts[id]};
    return button.draw(ui, column.take_inline(button.width(ui)));
  };
  if (pressed("scenes.save"))
    desk.request("save_scene", {{"attributes", write_attributes(desk.workspace, Detail::pinned)}});
  if (pressed("scenes.open")) desk.request("open_scene", {});
  if (desk.sharing.page) {
    if (pressed("scenes.new")) desk.request("open_scene", {{"blank", true}});
    draw_earlier(ui, desk, column);
  }
  if (desk.answers["open_scene"].has("done")) {
    desk.dialog.id.clear();
    ui.animating = true;
  }
}

void draw_reset(Ui& ui, Desk& desk, const Box& plot) {
  if (desk.sharing.page || !desk.attributes.edited(desk.workspace)) return;
  const Button reset{
      .id = "reset", .label = ui.texts["share.reset"], .tip = ui.texts["share.reset_tip"]};
  const Box box = plot.inset(12, 8).cut_top(ui.row).cut_right(reset.width(ui));
  const Column window(ui, "reset", box, {});
  if (reset.draw(ui, box)) desk.attributes.reset(desk.workspace);
}

}  // namespace cp
