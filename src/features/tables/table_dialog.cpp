#include "features/tables/table_dialog.hpp"

#include <algorithm>
#include <cmath>

#include "app/attributes/table_settings.hpp"
#include "features/tables/table_account.hpp"
#include "protocol/column_words.hpp"
#include "ui/widgets/inputs.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

constexpr int kColumnsAPage = 40;
constexpr float kTwoAbreastFrom = 440;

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
  const int abreast = column.width() < kTwoAbreastFrom ? 1 : 2;
  const float width = std::floor((column.width() + kGap) / abreast) - kGap;
  for (const Value& each : choices) {
    const Record& choice = each.record();
    const std::string id = "table." + choice["name"].text();
    const Value value = pick(ui, column.take_inline(width), {id, ui.texts[id]}, id,
                             choice["values"].list(), choice["chosen"]);
    if (!value.is_none()) state.request("table", {{"option", choice["name"]}, {"value", value}});
  }
}

/// The guesses that are overruled by typing: a label, and a field beside it.
void draw_fields(Ui& ui, UiState& state, Stack& column, const Value::List& fields) {
  constexpr float kGutter = 24;
  const bool narrow = column.width() < kTwoAbreastFrom;
  Box line;
  for (int i = 0; i < count(fields); ++i) {
    const Record& field = fields[i].record();
    const bool first = narrow || i % 2 == 0;
    if (first) line = column.take(ui.row + kGap).cut_top(ui.row);
    const float width = narrow ? line.width() : std::floor((column.width() - kGutter) / 2);
    Box row = first ? line.cut_left(width) : line.cut_right(width);
    const std::string id = "table." + field["name"].text();
    const std::string label = ui.texts[id];
    const auto typed =
        text_field(ui, id + ".value", label, row.cut_right(96), field["text"].text());
    ui.paint.text({row.left, row.centre().y}, fitted(ui.paint, label, kBody, row.width() - 8),
                  ui.theme.text, kBody, kLeft);
    if (ui.touch(id + ".label", row).hovered) ui.tip = ui.texts[id + "_tip"];
    if (typed) state.request("table", {{"option", field["name"]}, {"value", *typed}});
  }
}

/// Its histogram, over the number of its gaps.
void draw_profile(Ui& ui, const std::string& id, Box box, const Record& about) {
  const int missing = about["missing"].integer();
  const std::string gaps = ui.texts.plain({"table.gaps", {{"rows", missing}}});
  const std::vector<int>& bars = about["histogram"].integers();
  ui.expose({.id = id + ".profile", .kind = "text", .label = gaps, .box = box});
  ui.paint.text({box.centre().x, box.cut_bottom(16).centre().y + 1}, gaps,
                missing > 0 ? ui.theme.warning_text : ui.theme.muted, kTiny, kMiddle);
  if (bars.empty()) return;
  const Colour colour = about["role"].is("feature") ? ui.theme.accent : ui.theme.track;
  const auto most = static_cast<float>(std::max(std::ranges::max(bars), 1));
  const float step = std::min(std::floor(box.width() / count(bars)), 16.0F);
  float left = std::round(box.centre().x - step * count(bars) / 2);
  for (const int rows : bars) {
    const float height = std::ceil(box.height() * static_cast<float>(rows) / most);
    if (rows > 0) ui.paint.box({left, box.bottom - height, left + step - 1, box.bottom}, colour, 0);
    left += step;
  }
}

void draw_log_button(Ui& ui, UiState& state, const std::string& id, const Box& box,
                     const Record& about) {
  if (!about["role"].is("feature") || !about["kind"].is("number")) return;
  const bool on = about["log"].flag();
  const bool offered = about["skewed"].flag();
  const Button button{.id = id + ".log",
                      .label = ui.texts["table.log"],
                      .look = on || offered ? Button::Look::plain : Button::Look::quiet,
                      .on = on,
                      .tip = ui.texts[offered ? "table.log.offered" : "table.log_tip"],
                      .spoken = ui.texts.plain({"table.log_of", {{"column", about["title"]}}})};
  if (!button.draw(ui, box)) return;
  state.request("table",
                {{"option", "log"}, {"column", about["title"]}, {"value", on ? "false" : "true"}});
}

/// Its title over its first cells, its histogram, its two menus and its log.
void draw_file_column(Ui& ui, UiState& state, Stack& column, int index, const Record& shown) {
  constexpr float kOneLineFrom = 560;
  const Record& about = shown["described"].list()[index].record();
  const std::string id = "table.column." + std::to_string(index);
  const std::string& title = about["title"].text();
  const std::string named = title_of({.name = title, .unit = about["unit"].text()});
  const std::string& sample = about["sample"].text();
  const bool narrow = column.width() < kOneLineFrom;
  Box box = column.take(narrow ? ui.row + 60 : std::max(ui.row, 32.0F) + 20);
  ui.paint.box(box.cut_top(1), ui.theme.line, 0);
  Box menus = narrow ? box.cut_bottom(ui.row + 8) : box.cut_right(288).inset(0, 10);
  menus = menus.cut_top(ui.row);
  draw_profile(ui, id, box.cut_right(narrow ? 84 : 108).inset(narrow ? 2 : 14, 6), about);
  const float room = box.width() - (narrow ? 10 : 0);
  ui.paint.text({box.left, box.centre().y - 9}, fitted(ui.paint, named, kStrong, room),
                about["role"].is("ignored") ? ui.theme.muted : ui.theme.text, kStrong, kLeft);
  ui.paint.text({box.left, box.centre().y + 10}, fitted(ui.paint, sample, kSmall, room),
                ui.theme.muted, kSmall, kLeft);
  ui.expose({.id = id, .kind = "text", .label = named + ": " + sample, .box = box});
  const Box log = menus.cut_right(50);
  menus.cut_right(kGap);
  const float width = std::floor((menus.width() - kGap) / 2);
  for (const std::string what : {"kind", "role"}) {
    const std::string ending = '.' + what;
    const Menu menu{id + ending, ui.texts.plain({"table." + what + "_of", {{"column", title}}})};
    const Value value = pick(ui, what == "kind" ? menus.cut_left(width) : menus.cut_right(width),
                             menu, "table." + what, shown[what + 's'].list(), about[what]);
    if (!value.is_none())
      state.request("table", {{"option", what + 's'}, {"column", title}, {"value", value}});
  }
  draw_log_button(ui, state, id, log, about);
}

/// A sentence, and the choice of an option that it offers (web/tables/preview.ts).
void draw_offer(Ui& ui, UiState& state, Stack& column, const Record& offer) {
  const Message note = table_message(offer["note"]);
  column.paragraph(note.key, note, kSmall, ui.theme.text);
  column.take(4);
  if (pressed(ui, column, {.id = note.key + ".take"}))
    state.request("table", offer["job"].record());
  column.take(6);
}

void draw_file_columns(Ui& ui, UiState& state, Stack& column, const Record& shown) {
  const int all = count(shown["described"].list());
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
    draw_file_column(ui, state, column, j, shown);
}

}  // namespace

void draw_reading_status(Ui& ui, Stack& column, const Record& shown, const Message& before) {
  column.paragraph("table.status", shown.has("status") ? table_message(shown["status"]) : before,
                   kBody, ui.theme.text);
  if (shown.has("problem")) {
    column.take(4);
    column.paragraph("table.problem", table_message(shown["problem"]), kBody,
                     ui.theme.warning_text);
  }
  const Box bar = column.take(16).inset(0, 6);
  if (const Value& share = shown["progress"]; !share.is_none()) ui.progress(bar, share.number());
}

void draw_reading_choices(Ui& ui, UiState& state, Stack& column, const Record& shown) {
  draw_choices(ui, state, column, shown["choices"].list());
  draw_fields(ui, state, column, shown["fields"].list());
}

void draw_table_dialog(Ui& ui, UiState& state, Stack& column) {
  const Record shown = state.answers["table.state"];
  const bool busy = shown.has("progress");
  const bool failed = shown.has("problem");
  draw_reading_status(ui, column, shown, {"table.about"});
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
  draw_table_notes(ui, column, shown["notes"].list());
  column.take(6);
  draw_reading_choices(ui, state, column, shown);
  column.take(6);
  if (shown.has("offer")) draw_offer(ui, state, column, shown["offer"].record());
  if (shown["mixed"].flag()) {
    column.paragraph("table.mixed", {"table.mixed"}, kSmall, ui.theme.text);
    column.take(4);
  }
  if (shown.has("described")) draw_file_columns(ui, state, column, shown);
}

void draw_table_buttons(Ui& ui, UiState& state, Stack& column) {
  const Table& table = state.workspace.table();
  const bool imported = state.workspace.scene().given() && !table.lines.empty();
  if (imported) {
    const Record& file = table.file.record();
    const int dropped = rows_left_out(table);
    column.paragraph("table.source",
                     {dropped > 0 ? "table.source.dropped" : "table.source.whole",
                      {{"name", file["name"]}, {"rows", dropped}}},
                     kSmall, ui.theme.muted);
  }
  // A built-in table has a file too, whose other columns can be chosen.
  if (table.file.is_none() || state.workspace.presentation.readonly) return;
  column.take(8);
  if (pressed(ui, column, {.id = "table.columns"}))
    state.request_raw("table", {{"reopen", table.file}});
  // Where there are cards, it stands under them.
  const Workspace& workspace = state.workspace;
  if (workspace.algorithm().kind == Spec::Kind::detect && count(workspace.scene().models) == 1 &&
      column.button({.id = "table.apply", .label = ui.texts["cards.apply"]}))
    state.open_dialog("apply");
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
  if (state.dialog.id != "table" && state.dialog.id != "apply" && answers.erase("table.state") > 0)
    state.request("table", {{"close", true}});
}

}  // namespace cp::inline features
