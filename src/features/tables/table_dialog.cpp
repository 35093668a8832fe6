#include "features/tables/table_dialog.hpp"

#include <algorithm>
#include <cmath>

#include "app/attributes/table_settings.hpp"
#include "ui/widgets/inputs.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

constexpr int kColumnsAPage = 40;

bool pressed(Ui& ui, Stack& column, Button button) {
  button.label = ui.texts[button.id];
  return column.button(button);
}

/// A menu of `values`. Each is shown as the text `<group>.<value>` if there is one.
Value pick(Ui& ui, const Box& box, Menu menu, const std::string& group, const Value::List& values,
           const Value& chosen) {
  for (const Value& value : values) {
    const std::string key = group + '.' + value.text();
    if (value == chosen) menu.chosen = count(menu.options);
    menu.options.push_back(ui.texts.has(key) ? ui.texts[key] : value.text());
  }
  const auto picked = menu.draw(ui, box);
  return picked && *picked != menu.chosen ? values[*picked] : Value();
}

void draw_choices(Ui& ui, UiState& state, Stack& column, const Value::List& choices) {
  const int abreast = column.width() < 440 ? 1 : 2;
  const float width = std::floor((column.width() + kGap) / abreast) - kGap;
  for (const Value& each : choices) {
    const Record& choice = each.record();
    const std::string id = "table." + choice["name"].text();
    const Value value = pick(ui, column.take_inline(width), {id, ui.texts[id]}, id,
                             choice["values"].list(), choice["chosen"]);
    if (!value.is_none()) state.request("table", {{"option", choice["name"]}, {"value", value}});
  }
}

void draw_file_column(Ui& ui, UiState& state, Stack& column, int index, const Record& about) {
  const std::string id = "table.column." + std::to_string(index);
  const std::string& title = about["title"].text();
  const std::string reason = "table.reason." + about["reason"].text();
  const std::string sample =
      (ui.texts.has(reason) ? ui.texts[reason] + "  " : "") + about["sample"].text();
  Box box = column.take(48);
  ui.paint.box({box.left, box.top, box.right, box.top + 1}, ui.theme.line, 0);
  const Box menu = box.cut_right(112).inset(0, 24 - ui.row / 2);
  box.cut_right(10);
  ui.paint.text({box.left, box.top + 16}, fitted(ui.paint, title, kStrong, box.width()),
                about["role"].is("ignored") ? ui.theme.muted : ui.theme.text, kStrong, kLeft);
  ui.paint.text({box.left, box.top + 35}, fitted(ui.paint, sample, kSmall, box.width()),
                ui.theme.muted, kSmall, kLeft);
  ui.expose({.id = id, .kind = "text", .label = title + ": " + sample, .box = box});
  const Value role = pick(ui, menu, {id + ".role", title}, "table.role",
                          {"feature", "label", "name", "ignored"}, about["role"]);
  if (!role.is_none())
    state.request("table", {{"option", "roles"}, {"column", title}, {"value", role}});
}

void draw_file_columns(Ui& ui, UiState& state, Stack& column, const Value::List& columns) {
  const int all = count(columns);
  int first = 0;
  if (all > kColumnsAPage) {
    Record& paging = state.answers["table.page"];
    Menu pages{"table.page", ui.texts["table.page"]};
    for (int from = 0; from < all; from += kColumnsAPage) {
      pages.options.push_back(ui.texts.plain(
          {"table.pages",
           {{"from", from + 1}, {"to", std::min(from + kColumnsAPage, all)}, {"all", all}}}));
    }
    pages.chosen = std::min(paging["page"].integer(), count(pages.options) - 1);
    first = pages.chosen * kColumnsAPage;
    if (const auto page = pages.draw(ui, column.take_inline(column.width())))
      paging.set("page", *page);
  }
  column.take(4);
  for (int j = first; j < std::min(first + kColumnsAPage, all); ++j)
    draw_file_column(ui, state, column, j, columns[j].record());
}

void draw_progress(Ui& ui, Stack& column, const Value& share) {
  const Box bar = column.take(16).inset(0, 6);
  if (!share.is_none()) ui.progress(bar, share.number());
}

}  // namespace

void draw_table_dialog(Ui& ui, UiState& state, Stack& column) {
  const Record shown = state.answers["table.state"];
  const bool busy = shown.has("progress");
  const bool failed = shown.has("problem");
  const Message status =
      shown.has("status") ? table_message(shown["status"]) : Message{"table.about"};
  column.paragraph("table.status", status, kBody, ui.theme.text);
  if (failed) {
    column.take(4);
    column.paragraph("table.problem", table_message(shown["problem"]), kBody,
                     ui.theme.warning_text);
  }
  draw_progress(ui, column, shown["progress"]);
  const bool usable = shown.has("described") && !failed;
  if (usable &&
      pressed(ui, column, {.id = "table.use", .look = Button::Look::primary, .enabled = !busy}))
    state.request("table", {{"use", true}});
  if ((usable || !busy) && pressed(ui, column,
                                   {.id = shown.empty() ? "table.choose" : "table.another",
                                    .look = usable ? Button::Look::plain : Button::Look::primary}))
    state.request("table", {{"pick", true}});
  if (!shown.empty() && pressed(ui, column, {.id = "table.cancel"})) state.dialog.id.clear();
  if (shown.empty()) column.paragraph("table.limits", {"table.limits"}, kSmall, ui.theme.muted);
  if (!shown.has("choices")) return;

  column.take(4);
  draw_choices(ui, state, column, shown["choices"].list());
  int index = 0;
  for (const Value& note : shown["notes"].list()) {
    column.paragraph("table.note." + std::to_string(index++), table_message(note), kSmall,
                     ui.theme.muted);
  }
  column.take(6);
  if (shown.has("described")) draw_file_columns(ui, state, column, shown["described"].list());
}

void draw_table_buttons(Ui& ui, UiState& state, Stack& column) {
  const Table& table = state.workspace.table();
  const bool imported = state.workspace.scene().given() && !table.lines.empty();
  if (imported) {
    const Record& file = table.file.record();
    // Rows may have been erased or sampled away since it was read.
    const double gone = file["taken"].number() - table.rows() +
                        static_cast<double>(std::ranges::count(table.lines, -1));
    const int dropped =
        static_cast<int>(std::clamp(file["dropped"].number() + std::max(gone, 0.0), 0.0, 1e9));
    column.paragraph("table.source",
                     {dropped > 0 ? "table.source.dropped" : "table.source.whole",
                      {{"name", file["name"]}, {"rows", dropped}}},
                     kSmall, ui.theme.muted);
  }
  if (!imported || state.workspace.presentation.readonly) return;
  column.take(8);
  if (pressed(ui, column, {.id = "table.columns"}))
    state.request_raw("table", {{"reopen", table.file}});
}

void tend_table(Ui& ui, UiState& state) {
  auto& answers = state.answers;
  Workspace& workspace = state.workspace;
  if (answers.erase("table.show") > 0 && !workspace.presentation.readonly)
    state.dialog.id = "table";
  if (answers.contains("table.imported")) {
    Scene scene = workspace.scene();
    workspace.attempt("src", [&] {
      scene.set_points(table_of_file(answers["table.imported"]));
      // Scaling would take the kilometres away again.
      if (has_place(scene.table().schema)) scene.pipeline.scale = {};
      if (workspace.track().wanted().stands_in) scene.mode = Scene{}.mode;
      workspace.edit(std::move(scene));
    });
    answers.erase("table.imported");
    state.dialog.id.clear();
    ui.animating = true;
  }
  if (state.dialog.id != "table" && answers.erase("table.state") > 0)
    state.request("table", {{"close", true}});
}

}  // namespace cp::inline features
