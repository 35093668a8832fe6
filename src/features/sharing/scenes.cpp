#include "features/sharing/scenes.hpp"

#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

/// A line of Earlier work, as web/storage/page_store.ts lists it.
struct Entry {
  Value id;
  std::string title;
  Value time;
};

Entry read_entry(const Ui& ui, Record fields) {
  const Value mode = fields["mode"];
  const Value data = fields["data"];
  const bool named = fields["name"].is_text();
  const char* title = "scenes.generated";
  if (mode.is("photo")) {
    title = named ? "scenes.photo" : "scenes.built_in_photo";
    fields.set("what", "mode.photo");
  } else {
    const bool compared = mode.is("compare") || mode.is("overview");
    fields.set("what", compared ? "mode.compare" : fields["algorithm"].text() + ".title");
    if (data.is("")) title = named ? "scenes.table" : "scenes.own";
    fields.set("data", data.text() + ".title");
  }
  return {fields["id"], ui.texts.plain({title, fields}), fields["time"]};
}

void draw_entry(Ui& ui, UiState& state, Stack& column, int index, const Entry& entry) {
  const std::string id = "earlier." + std::to_string(index);
  const std::string& title = entry.title;
  Box box = column.take(50);
  ui.paint.box({box.left, box.top, box.right, box.top + 1}, ui.theme.line, 0);
  const Button open{.id = id + ".open", .label = ui.texts["scenes.reopen"]};
  // Undo lasts only as long as the page, so removing takes a second press.
  const bool sure = state.answers["remove"]["id"] == entry.id;
  const Button remove{.id = id + ".remove",
                      .label = ui.texts[sure ? "scenes.sure" : "scenes.remove"],
                      .icon = sure ? Icon::none : Icon::close,
                      .icon_only = !sure,
                      .look = sure ? Button::Look::primary : Button::Look::quiet};
  Box row = box.cut_right(open.width(ui) + kGap + remove.width(ui)).inset(0, 25 - ui.row / 2);
  ui.paint.text({box.left, box.top + 17}, fitted(ui.paint, title, kBody, box.width() - kGap),
                ui.theme.text, kBody, kLeft);
  ui.paint.text({box.left, box.top + 36}, entry.time.text(), ui.theme.muted, kSmall, kLeft);
  ui.expose({.id = id, .kind = "text", .label = title + ", " + entry.time.text(), .box = box});
  if (open.at_left(ui, row)) state.request("open_scene", {{"id", entry.id}});
  if (!remove.at_left(ui, row)) return;
  state.answers["remove"] = {{"id", entry.id}};
  if (!sure) return;
  state.answers.erase("remove");
  state.request("earlier", {{"remove", entry.id}});
}

void draw_earlier(Ui& ui, UiState& state, Stack& column) {
  if (state.answers.try_emplace("earlier.shown").second) state.request("earlier", {});
  Record& shown = state.answers["earlier.shown"];
  if (state.answers.contains("earlier")) shown = state.answers["earlier"];
  column.heading("scenes.earlier");
  const Value entries = shown["entries"];
  const bool any = !entries.is_none() && !entries.list().empty();
  const char* note = shown.has("error") ? "scenes.refused" : any ? "scenes.kept" : "scenes.none";
  const Value removed = shown["removed"];
  const bool undoable = !removed.is_none();
  column.paragraph(
      "scenes.note",
      undoable ? Message{"scenes.removed", {{"title", read_entry(ui, removed.record()).title}}}
               : Message{note},
      kSmall, ui.theme.muted);
  column.take(8);
  if (undoable &&
      column.button({.id = "scenes.undo", .label = ui.texts["scenes.undo"], .icon = Icon::undo}))
    state.request("earlier", {{"undo", true}});
  for (int i = 0; any && i < count(entries.list()); ++i)
    draw_entry(ui, state, column, i, read_entry(ui, entries.list()[i].record()));
}

}  // namespace

void draw_scenes(Ui& ui, UiState& state, Stack& column) {
  const auto pressed = [&](const char* id) {
    return column.button({.id = id, .label = ui.texts[id]});
  };
  if (pressed("scenes.save"))
    state.request_raw("save_scene", {{"attributes", state.attributes.write(Detail::pinned)}});
  if (pressed("scenes.open")) state.request("open_scene", {});
  if (state.page) {
    if (pressed("scenes.new")) state.request("open_scene", {{"blank", true}});
    draw_earlier(ui, state, column);
  }
  if (state.answers["open_scene"].has("done")) {
    state.dialog.id.clear();
    ui.animating = true;
  }
}

}  // namespace cp::inline features
