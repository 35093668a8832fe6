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

struct Paging {
  int page = 0;
};

/// A menu of `values`. Each is shown as the text `<group>.<value>` if there is one.
const std::string* pick(Ui& ui, const Box& box, Menu menu, const std::string& group,
                        const std::vector<std::string>& values, const std::string& chosen) {
  for (const std::string& value : values) {
    const std::string key = (group + '.').append(value);
    menu.add(ui.texts.has(key) ? ui.texts[key] : value, value == chosen);
  }
  const auto picked = menu.draw(ui, box);
  return picked && *picked != menu.chosen ? &values[*picked] : nullptr;
}

void draw_choices(Ui& ui, UiState& state, Stack& column,
                  const std::vector<ReadingChoice>& choices) {
  const int abreast = column.width() < kTwoAbreastFrom ? 1 : 2;
  const float width = std::floor((column.width() + kGap) / abreast) - kGap;
  for (const ReadingChoice& choice : choices) {
    const std::string id = "table." + choice.name;
    if (const auto* value = pick(ui, column.take_inline(width), {id, ui.texts[id]}, id,
                                 choice.values, choice.chosen))
      state.request("table", {{"option", choice.name}, {"value", *value}});
  }
}

/// The guesses that are overruled by typing: a label, and a field beside it.
void draw_fields(Ui& ui, UiState& state, Stack& column, const std::vector<ReadingChoice>& fields) {
  constexpr float kGutter = 24;
  const bool narrow = column.width() < kTwoAbreastFrom;
  Box line;
  for (int i = 0; i < count(fields); ++i) {
    const ReadingChoice& field = fields[i];
    const bool first = narrow || i % 2 == 0;
    if (first) line = column.take(ui.row + kGap).cut_top(ui.row);
    const float width = narrow ? line.width() : std::floor((column.width() - kGutter) / 2);
    Box row = first ? line.cut_left(width) : line.cut_right(width);
    const std::string id = "table." + field.name;
    const std::string label = ui.texts[id];
    const auto typed = text_field(ui, id + ".value", label, row.cut_right(96), field.text);
    ui.paint.text({row.left, row.centre().y}, fitted(ui.paint, label, kBody, row.width() - 8),
                  ui.theme.text, kBody, kLeft);
    if (ui.touch(id + ".label", row).hovered) ui.tip = ui.texts[id + "_tip"];
    if (typed) state.request("table", {{"option", field.name}, {"value", *typed}});
  }
}

/// Its histogram, over the number of its gaps.
void draw_profile(Ui& ui, const std::string& id, Box box, const DescribedColumn& about) {
  const std::string gaps = ui.texts.plain({"table.gaps", {{"rows", about.missing}}});
  const std::vector<int>& bars = about.histogram;
  ui.expose({.id = id + ".profile", .kind = "text", .label = gaps, .box = box});
  ui.paint.text({box.centre().x, box.cut_bottom(16).centre().y + 1}, gaps,
                about.missing > 0 ? ui.theme.warning_text : ui.theme.muted, kTiny, kMiddle);
  if (bars.empty()) return;
  const Colour colour = about.role == "feature" ? ui.theme.accent : ui.theme.track;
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
                     const DescribedColumn& about) {
  if (about.role != "feature" || about.kind != "number") return;
  const bool on = about.log;

  const Button button{.id = id + ".log",
                      .label = ui.texts["table.log"],
                      .look = on || about.skewed ? Button::Look::plain : Button::Look::quiet,
                      .on = on,
                      .tip = ui.texts[about.skewed ? "table.log.offered" : "table.log_tip"],
                      .spoken = ui.texts.plain({"table.log_of", {{"column", about.title}}})};
  if (!button.draw(ui, box)) return;
  state.request("table",
                {{"option", "log"}, {"column", about.title}, {"value", on ? "false" : "true"}});
}

/// Its title over its first cells, its histogram, its two menus and its log.
void draw_file_column(Ui& ui, UiState& state, Stack& column, int index, const TablePreview& shown) {
  constexpr float kOneLineFrom = 560;
  const DescribedColumn& about = shown.described[index];
  const std::string id = "table.column." + std::to_string(index);

  const std::string named = title_of({.name = about.title, .unit = about.unit});
  const std::string& sample = about.sample;
  const bool narrow = column.width() < kOneLineFrom;
  Box box = column.take(narrow ? ui.row + 60 : std::max(ui.row, 32.0F) + 20);
  ui.paint.box(box.cut_top(1), ui.theme.line, 0);
  Box menus = narrow ? box.cut_bottom(ui.row + 8) : box.cut_right(288).inset(0, 10);
  menus = menus.cut_top(ui.row);
  draw_profile(ui, id, box.cut_right(narrow ? 84 : 108).inset(narrow ? 2 : 14, 6), about);
  const float room = box.width() - (narrow ? 10 : 0);
  ui.paint.text({box.left, box.centre().y - 9}, fitted(ui.paint, named, kStrong, room),
                about.role == "ignored" ? ui.theme.muted : ui.theme.text, kStrong, kLeft);
  ui.paint.text({box.left, box.centre().y + 10}, fitted(ui.paint, sample, kSmall, room),
                ui.theme.muted, kSmall, kLeft);
  ui.expose({.id = id, .kind = "text", .label = named + ": " + sample, .box = box});
  const Box log = menus.cut_right(50);
  menus.cut_right(kGap);
  const float width = std::floor((menus.width() - kGap) / 2);
  const auto draw_menu = [&](const std::string& what, const Box& place,
                             const std::vector<std::string>& values, const std::string& chosen) {
    const Menu menu{id + '.' + what,
                    ui.texts.plain({"table." + what + "_of", {{"column", about.title}}})};
    if (const auto* value = pick(ui, place, menu, "table." + what, values, chosen))
      state.request("table", {{"option", what + 's'}, {"column", about.title}, {"value", *value}});
  };
  draw_menu("kind", menus.cut_left(width), shown.kinds, about.kind);
  draw_menu("role", menus.cut_right(width), shown.roles, about.role);
  draw_log_button(ui, state, id, log, about);
}

void draw_offer(Ui& ui, UiState& state, Stack& column, const ReadingOffer& offer) {
  column.paragraph(offer.note.key, offer.note, kSmall, ui.theme.text);
  column.take(4);
  if (column.button({.id = offer.note.key + ".take"})) state.request("table", offer.job);
  column.take(6);
}

void draw_file_columns(Ui& ui, UiState& state, Stack& column, const TablePreview& shown) {
  const int all = count(shown.described);
  int first = 0;
  if (all > kColumnsAPage) {
    int& page = state.of_dialog<Paging>().page;
    Menu pages{"table.page", ui.texts["table.page"]};
    for (int from = 0; from < all; from += kColumnsAPage) {
      pages.options.push_back(ui.texts.plain(
          {"table.pages",
           {{"from", from + 1}, {"to", std::min(from + kColumnsAPage, all)}, {"all", all}}}));
    }
    pages.chosen = std::min(page, count(pages.options) - 1);
    first = pages.chosen * kColumnsAPage;
    page = pages.draw(ui, column.take_inline(column.width())).value_or(page);
  }
  column.take(4);
  for (int j = first; j < std::min(first + kColumnsAPage, all); ++j)
    draw_file_column(ui, state, column, j, shown);
}

}  // namespace

void draw_reading_status(Ui& ui, Stack& column, const TablePreview& shown, const Message& before) {
  column.paragraph("table.status", shown.status.empty() ? before : shown.status, kBody,
                   ui.theme.text);
  if (!shown.problem.empty()) {
    column.take(4);
    column.paragraph("table.problem", shown.problem, kBody, ui.theme.warning_text);
  }
  const Box bar = column.take(16).inset(0, 6);
  if (shown.progress) ui.progress(bar, *shown.progress);
}

void draw_reading_choices(Ui& ui, UiState& state, Stack& column, const TablePreview& shown) {
  if (shown.menus) draw_choices(ui, state, column, *shown.menus);
  draw_fields(ui, state, column, shown.typed);
}

void draw_table_dialog(Ui& ui, UiState& state, Stack& column) {
  const TablePreview& shown = state.of_dialog<TablePreview>();
  const bool busy = shown.progress.has_value();
  const bool fresh = shown.status.empty();
  draw_reading_status(ui, column, shown, {"table.about"});
  const bool usable = shown.menus && shown.problem.empty();
  if (usable && column.button({.id = "table.use", .look = Button::Look::primary, .enabled = !busy}))
    state.request("table", {{"use", true}});
  if ((usable || !busy) &&
      column.button({.id = fresh ? "table.choose" : "table.another",
                     .look = usable ? Button::Look::plain : Button::Look::primary}))
    state.request("table", {{"pick", true}});
  if (!fresh && column.button({.id = "table.cancel"})) state.dialog.id.clear();
  if (fresh) column.note("table.limits", {"table.limits"});
  if (!shown.menus) return;

  column.take(4);
  draw_table_notes(column, shown.notes);
  column.take(6);
  draw_reading_choices(ui, state, column, shown);
  column.take(6);
  if (shown.offer) draw_offer(ui, state, column, *shown.offer);
  if (shown.mixed) {
    column.paragraph("table.mixed", {"table.mixed"}, kSmall, ui.theme.text);
    column.take(4);
  }
  if (!shown.described.empty()) draw_file_columns(ui, state, column, shown);
}

void draw_table_buttons(Ui& ui, UiState& state, Stack& column) {
  const Table& table = state.workspace.table();
  const bool imported = state.workspace.scene().given() && !table.lines.empty();
  if (imported) {
    const int dropped = rows_left_out(table);
    column.note("table.source", {dropped > 0 ? "table.source.dropped" : "table.source.whole",
                                 {{"name", table.file->name}, {"rows", dropped}}});
  }
  // A built-in table has a file too, whose other columns can be chosen.
  if (!table.file || state.workspace.presentation.readonly) return;
  column.take(8);
  if (column.button({.id = "table.columns"}))
    state.request_raw("table", {{"reopen", table.file->whole}});
  // Where there are cards, it stands under them.
  const Workspace& workspace = state.workspace;
  if (workspace.algorithm().kind == Spec::Kind::detect && count(workspace.scene().models) == 1 &&
      column.button({.id = "table.apply", .label = ui.texts["cards.apply"]}))
    state.open_dialog("apply");
}

void forget_file(UiState& state) {
  state.of_dialog<TablePreview>() = {};
  state.request("table", {{"close", true}});
}

void tend_table(Ui& ui, UiState& state) {
  Workspace& workspace = state.workspace;
  if (state.take_answer("table.show") && !workspace.presentation.readonly)
    state.dialog.id = "table";
  auto& shown = state.of_dialog<TablePreview>();
  if (const auto sent = state.take_answer("table.state")) shown = from_record<TablePreview>(*sent);
  if (const auto imported = state.take_answer("table.imported")) {
    Scene scene = workspace.scene();
    workspace.attempt("src", [&] {
      scene.set_points(table_of_file(*imported));
      // Scaling would take the kilometres away again.
      if (has_place(scene.table().schema)) scene.pipeline.scale = {};
      if (workspace.track().wanted().stands_in) scene.mode = Scene{}.mode;
      workspace.edit(std::move(scene));
    });

    state.dialog.id.clear();
    ui.animating = true;
  }
  if (state.dialog.id != "table" && state.dialog.id != "apply" && !shown.status.empty())
    forget_file(state);
}

}  // namespace cp::inline features
