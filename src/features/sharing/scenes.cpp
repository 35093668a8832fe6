#include "features/sharing/scenes.hpp"

#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

/// A line of Earlier work: `Entry` of web/storage/archive.ts.
struct Entry {
  std::string id;
  /// A text, in the entries that are listed.
  Value time;
  std::string mode;
  std::string algorithm;
  std::string data;
  int rows = 0;
  std::optional<std::string> name;
  CP_RECORD(id, time, mode, algorithm, data, rows, name)
};

/// The answer of `earlier` in web/services/share.ts.
struct Archive {
  std::vector<Entry> entries;
  std::optional<Entry> removed;
  Value error;
  CP_RECORD(entries, removed, error)
};

struct Earlier {
  bool asked = false;
  Archive archive;
  /// The entry whose button to remove it has been pressed once.
  std::optional<std::string> doomed;
};

std::string entry_title(const Texts& texts, const Entry& entry) {
  const char* key = "scenes.generated";
  std::string what = entry.algorithm + ".title";
  if (entry.data.empty()) key = entry.name ? "scenes.table" : "scenes.own";
  if (entry.mode == "compare" || entry.mode == "overview") what = "mode.compare";
  if (entry.mode == "photo") {
    key = entry.name ? "scenes.photo" : "scenes.built_in_photo";
    what = "mode.photo";
  }
  return texts.plain({key,
                      {{"what", what},
                       {"data", entry.data + ".title"},
                       {"rows", entry.rows},
                       {"name", entry.name.value_or("")}}});
}

void draw_entry(Ui& ui, UiState& state, Stack& column, int index, const Entry& entry) {
  const std::string id = "earlier." + std::to_string(index);
  const std::string title = entry_title(ui.texts, entry);
  Box box = column.take(50);
  ui.paint.box({box.left, box.top, box.right, box.top + 1}, ui.theme.line, 0);
  const Button open{.id = id + ".open", .label = ui.texts["scenes.reopen"]};
  // Undo lasts only as long as the page, so removing takes a second press.
  std::optional<std::string>& doomed = state.of_dialog<Earlier>().doomed;
  const bool sure = doomed == entry.id;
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
  doomed = sure ? std::nullopt : std::optional(entry.id);
  if (sure) state.request("earlier", {{"remove", entry.id}});
}

void draw_earlier(Ui& ui, UiState& state, Stack& column) {
  Earlier& own = state.of_dialog<Earlier>();
  if (!std::exchange(own.asked, true)) state.request("earlier", {});
  if (const auto sent = state.take_answer("earlier")) own.archive = from_record<Archive>(*sent);
  const auto& [entries, removed, error] = own.archive;
  column.heading("scenes.earlier");
  Message note{entries.empty() ? "scenes.none" : "scenes.kept"};
  if (!error.is_none()) note = {"scenes.refused"};
  if (removed) note = {"scenes.removed", {{"title", entry_title(ui.texts, *removed)}}};
  column.note("scenes.note", note);
  column.take(8);
  if (removed && column.button({.id = "scenes.undo", .icon = Icon::undo}))
    state.request("earlier", {{"undo", true}});
  for (int i = 0; i < count(entries); ++i) draw_entry(ui, state, column, i, entries[i]);
}

}  // namespace

void draw_scenes(Ui& ui, UiState& state, Stack& column) {
  if (column.button({"scenes.save"}))
    state.request_raw("save_scene", {{"attributes", state.attributes.write(Detail::pinned)}});
  if (column.button({"scenes.open"})) state.request("open_scene", {});
  if (state.page && column.button({"scenes.new"})) state.request("open_scene", {{"blank", true}});
  if (const Record& saved = state.answers["save_scene"]; !saved.empty()) {
    column.paragraph("scenes.problem",
                     {saved.has("limit") ? "scenes.too_large" : "export.failed", saved}, kSmall,
                     ui.theme.warning_text);
  }
  if (state.page) draw_earlier(ui, state, column);
  if (state.answers["open_scene"].has("done")) {
    state.dialog.id.clear();
    ui.animating = true;
  }
}

}  // namespace cp::inline features
