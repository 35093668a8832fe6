#include <algorithm>

#include "app/view/cluster_names.hpp"
#include "app/view/selected_cluster.hpp"
#include "core/text.hpp"
#include "features/clusters/clusters.hpp"
#include "features/clusters/described.hpp"
#include "ui/plot/captions.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

constexpr float kPad = 10;
constexpr float kLine = 19;
constexpr float kBadgeRoom = 23;
constexpr float kPencilRoom = 17;
constexpr int kCardsAtATime = 12;
/// A lower panel scrolls its buttons with the cards.
constexpr float kPinnedFrom = 420;

struct Listing {
  int shown = kCardsAtATime;
  /// The cluster that is selected, and what that was worked out for.
  std::optional<int> chosen;
  Value selection;
  int result_serial = -1;
};

/// One card in one frame.
struct CardView {
  Ui& ui;
  UiState& state;
  const std::string id;
  const Card& card;
  const std::string& name;
  const Described& described;
  /// Whether it shows all that it has.
  bool open = false;
  /// Otherwise it is the card of a selection.
  bool of_cluster = true;

  Colour colour() const {
    return of_cluster ? ui.theme.cluster(described.colours.of(card.label)) : ui.theme.accent;
  }
  bool can_rename() const {
    const Workspace& workspace = state.workspace;
    return of_cluster && card.label >= 0 && !ui.paper && !workspace.presentation.readonly &&
           workspace.algorithm().kind == Spec::Kind::cluster;
  }
  std::string row_name(int row) const {
    const std::vector<std::string>& names = point_names(*described.answer->table);
    return row < count(names) && !names[row].empty()
               ? names[row]
               : ui.texts.plain({"pipeline.row", {{"row", row}}});
  }

  void draw(Stack& column) const;
  void draw_name(const Box& box, const Paragraph& title) const;
  void draw_bars(Box box, int bars, const Touch& touch) const;
  void draw_typical(Box box) const;
};

void draw_pencil(Ui& ui, Pixel at) {
  ui.paint.segment({at.x - 2, at.y + 2}, {at.x + 4, at.y - 4}, ui.theme.muted, 3.2F);
  ui.paint.polygon(std::array{Pixel{at.x - 4, at.y + 1.8F}, Pixel{at.x - 1.8F, at.y + 4},
                              Pixel{at.x - 5, at.y + 5}},
                   ui.theme.muted, true);
}

/// Leaves out whole items of a list before it cuts one short.
std::string on_one_line(Painter& paint, std::string list, float width) {
  while (paint.width(list, kSmall) > width && list.rfind(", ") != std::string::npos)
    list.erase(list.rfind(", "));
  return fitted(paint, list, kSmall, width);
}

/// Typing happens in a real input that lies over the name.
void CardView::draw_name(const Box& box, const Paragraph& title) const {
  title.draw(ui.paint, {box.left, box.top}, ui.theme.text);
  if (!can_rename())
    return ui.expose({.id = id + ".name", .kind = "text", .label = name, .box = box});
  draw_pencil(ui, {box.left + title.width() + 11, box.top + 10});
  const std::string field = id + ".name.value";
  ui.expose({.id = field,
             .kind = "field",
             .label = ui.texts.plain({"cards.rename", {{"label", card.label}}}),
             .box = box.inset(-3, -3),
             .value = name});
  const std::optional<std::string> typed = ui.mirror.take(field);
  Workspace& workspace = state.workspace;
  const std::span<const int> labels = result_labels(workspace);
  if (!typed || labels.empty()) return;

  workspace.attempt("typed", [&] {
    Scene scene = workspace.scene();
    rename_cluster(scene, labels, card.label, std::string(trimmed(*typed)));
    workspace.edit(std::move(scene));
  });
  ui.animating = true;
}

void CardView::draw_bars(Box box, int bars, const Touch& touch) const {
  float widest = 30;
  for (int i = 0; i < bars; ++i)
    widest = std::max(widest, ui.paint.width(card.bars[i].mean.text, kSmall));
  const float track = std::round(std::clamp(0.24F * box.width(), 36.0F, 110.0F));
  for (int i = 0; i < bars; ++i) {
    const auto& [column, mean] = card.bars[i];
    Box line = box.cut_top(kLine);
    const float y = line.centre().y;
    const Message spoken{mean.score > 0 ? "cards.bar.above" : "cards.bar.below",
                         {{"column", column},
                          {"mean", mean.text},
                          {"score", std::round(10 * std::abs(mean.score)) / 10}}};
    ui.expose({.id = id + ".bar." + std::to_string(i),
               .kind = "text",
               .label = ui.texts.plain(spoken),
               .box = line});
    ui.paint.text({line.right, y}, mean.text, ui.theme.text, kSmall, kRight);
    line.cut_right(widest + 6);
    const Box bar = line.cut_right(track);
    const float middle = bar.centre().x;
    const bool cut = ui.paint.width(column, kSmall) > line.width() - 4;
    if (touch.hovered && (cut ? line : bar).holds(touch.at)) ui.tip = ui.texts.plain(spoken);
    const float end = middle + static_cast<float>(mean.strength()) * track / 2;
    ui.paint.box({std::min(middle, end), y - 5, std::max(middle, end), y + 5}, colour(), 2);
    ui.paint.box({middle - 0.5F, y - 7, middle + 0.5F, y + 7}, ui.theme.muted, 0);
    ui.paint.text({line.left, y}, fitted(ui.paint, column, kSmall, line.width() - 4), ui.theme.text,
                  kSmall, kLeft);
  }
}

/// A line for each, which selects it.
void CardView::draw_typical(Box box) const {
  const float height = box.height() / count(card.typical);
  for (int i = 0; i < count(card.typical); ++i) {
    const int row = card.typical[i];
    const std::string own = id + ".typical." + std::to_string(i);
    const Box line = box.cut_top(height);
    const Touch touch = ui.press(own, line);
    ui.write(line, row_name(row), touch.hovered ? ui.theme.text : ui.theme.link, kSmall);
    ui.expose({.id = own, .kind = "button", .label = row_name(row), .box = line});
    if (touch.hovered) state.lit = {row};
    if (!touch.clicked) continue;
    state.workspace.toggle_selected(-1);
    state.workspace.toggle_selected(row);
  }
}

void CardView::draw(Stack& column) const {
  const float width = column.width() - 2 * kPad;
  const std::string size = ui.texts.plain({"cards.rows", {{"rows", card.size}}});
  const float size_room = ui.paint.width(size, kSmall) + 6;
  const float badge_room = of_cluster ? kBadgeRoom : 0;
  const Paragraph title(ui.paint, {{name, true}}, kBody,
                        width - badge_room - size_room - kPencilRoom);
  const int bars = std::min(count(card.bars), open ? INT_MAX : Card::kFirstBars);
  std::vector<std::string> lines = card.shares;
  if (!open) lines.resize(std::min(count(lines), Card::kFirstShares));
  const bool typical = open && !card.typical.empty();
  if (typical) {
    lines.push_back(ui.texts["cards.typical"]);
  } else if (!card.typical.empty()) {
    const std::string line = ui.texts["cards.typical"] + ' ' + row_name(card.typical[0]);
    lines.push_back(fitted(ui.paint, line, kSmall, width - 2));
  }
  const float gap = open ? 5 : 1;
  std::vector<Paragraph> notes;
  notes.reserve(lines.size());
  const float typical_height = typical ? (ui.row - 10) * count(card.typical) : 0;
  float height = title.height() + 4 + kLine * bars + typical_height + 2 * kPad;
  for (const std::string& line : lines) {
    const std::vector<Span> spans{{open ? line : on_one_line(ui.paint, line, width - 2)}};
    height += notes.emplace_back(ui.paint, spans, kSmall, width).height() + gap;
  }

  const Box whole = column.take(std::round(height) - 2);
  column.take(8);
  ui.paint.card(whole, ui.theme.field, open ? ui.theme.accent : ui.theme.line, 8);
  Box box = whole.inset(kPad, kPad - 1);
  Box head = box.cut_top(title.height());
  box.cut_top(4);
  const Box size_box = head.cut_right(size_room);
  ui.paint.text({size_box.right, head.top + 10}, size, ui.theme.muted, kSmall, kRight);
  if (of_cluster) draw_badge(ui, {head.left + 8.5F, head.top + 10}, card.label, described.colours);
  head.cut_left(badge_room);
  draw_name(head, title);
  const Box body{whole.left, box.top, whole.right,
                 whole.bottom - (typical ? typical_height + kPad : 0)};
  ui.expose({.id = id,
             .kind = of_cluster ? "toggle" : "text",
             .label = name + ", " + size,
             .box = body,
             .on = open && of_cluster});
  if (typical) draw_typical(box.cut_bottom(typical_height));
  const Touch touch = ui.touch(id, whole);
  draw_bars(box.cut_top(kLine * bars), bars, touch);
  for (int i = 0; i < count(notes); ++i) {
    const Box line = box.cut_top(notes[i].height() + gap);
    notes[i].draw(ui.paint, {line.left, line.top + gap + 1}, ui.theme.muted);
    ui.expose(
        {.id = id + ".line." + std::to_string(i), .kind = "text", .label = lines[i], .box = line});
    if (touch.hovered && line.holds(touch.at) && notes[i].plain() != lines[i]) ui.tip = lines[i];
  }
  if (!of_cluster) return;
  if (touch.hovered) ui.cursor = "pointer";
  // The input over the name has its own clicks.
  const bool clicked = touch.clicked && !(can_rename() && head.inset(-3, -3).holds(touch.at));
  if (!clicked && !ui.mirror.take(id)) return;
  toggle_cluster(state.workspace, card.label);
  ui.animating = true;
}

std::optional<int> chosen_cluster(UiState& state) {
  const Workspace& workspace = state.workspace;
  Listing& listing = state.of<Listing>();
  const Value& selection = workspace.scene().data.selection;
  const int serial = workspace.track().result_serial;
  const bool refitted = std::exchange(listing.result_serial, serial) != serial;
  if (std::exchange(listing.selection, selection) != selection || refitted)
    listing.chosen = selected_cluster(workspace);
  return listing.chosen;
}

/// The number of clusters, and the way to the heat map and the rules.
void draw_summary(Ui& ui, UiState& state, Stack& column, const Cards& cards) {
  Box row = column.take(ui.row);
  const Button compare{.id = "cards.compare",
                       .label = ui.texts["cards.compare"] + " →",
                       .look = Button::Look::quiet,
                       .spoken = ui.texts["cards.compare"]};
  row.right += 8;
  if (count(cards.cards) > 1 && state.workspace.presentation.figure != "profile" &&
      compare.at_right(ui, row))
    state.open_dialog("clusters");
  ui.paint.text({row.left, row.centre().y},
                fitted(ui.paint, cards.summary, kSmall, row.width() + 12), ui.theme.muted, kSmall,
                kLeft);
  ui.expose({.id = "cards.summary", .kind = "text", .label = cards.summary, .box = row});
  column.take(2);
}

void draw_cards(Ui& ui, UiState& state, Stack& column) {
  const Described* described = describe_clusters(ui, state);
  if (described != nullptr && !described->answer->problem.empty())
    return column.paragraph("cards.problem", described->answer->problem, kSmall, ui.theme.text);
  if (described == nullptr || !described->answer->table) {
    column.take(8);
    const bool failed = !state.workspace.track().problem.empty();
    return column.note("cards.waiting", {failed ? "cards.none" : "script.waiting"});
  }
  const Cards& cards = described->cards;
  draw_summary(ui, state, column, cards);
  const std::optional<int> chosen = chosen_cluster(state);
  if (const Value& selection = state.workspace.scene().data.selection;
      !selection.is_none() && !chosen)
    draw_rows_card(ui, state, column, selection);
  draw_images(ui, column, "profile", described->answer->panel.values, described->colours);
  int& shown = state.of<Listing>().shown;
  const int all = count(cards.cards);
  for (int place = 0; place < all; ++place) {
    const int i = all > kCardsAtATime ? cards.first[place] : place;
    const Card& card = cards.cards[i];
    if (place >= shown && chosen != card.label) continue;
    const std::string id = card.label < 0 ? "card.noise" : "card." + std::to_string(card.label);
    CardView{ui, state, id, card, described->names[i], *described, chosen == card.label}.draw(
        column);
  }
  if (all > shown &&
      column.button({.id = "cards.more",
                     .label = ui.texts.plain({"cards.more", {{"cards", all - shown}}})})) {
    shown += kCardsAtATime;
    ui.animating = true;
  }
}

/// Each opens the dialog of its name.
void draw_buttons(Ui& ui, UiState& state, Box row) {
  for (const std::string dialog : {"report", "apply"}) {
    const Button button{.id = "cards." + dialog,
                        .label = ui.texts["cards." + dialog],
                        .enabled = state.workspace.track().steps > 0};
    if (button.draw(ui, row.cut_left(std::min(button.width(ui), row.width()))))
      state.open_dialog(dialog);
    row.cut_left(kGap);
  }
}

}  // namespace

void draw_rows_card(Ui& ui, UiState& state, Stack& column, const Value& rows) {
  const Described* described = describe(ui, state, "rows-card", {{"rows", rows}});
  if (described == nullptr || described->cards.cards.empty()) return;
  CardView{
      ui,   state, "card.selection", described->cards.cards[0], described->names[0], *described,
      true, false}
      .draw(column);
}

void draw_clusters(Ui& ui, UiState& state, Box box) {
  const bool pinned = box.height() >= kPinnedFrom;
  if (pinned) {
    Box foot = box.cut_bottom(ui.row + 19);
    ui.paint.box(foot.cut_top(1), ui.theme.line, 0);
    draw_buttons(ui, state, foot.inset(12, 9));
  }
  Stack column(ui, "clusters", box, {12, 4});
  draw_cards(ui, state, column);
  if (!pinned) draw_buttons(ui, state, column.take(ui.row + 8).inset(0, 4));
  const Track& track = state.workspace.track();
  if (track.overdue() && track.steps > 0) ui.paint.box(box, faded(ui.theme.panel, 0.55), 0);
}

void draw_cards_fold(Ui& ui, UiState& state, Stack& column, const PanelSpec& /*spec*/) {
  // As the main picture it has room for them side by side.
  state.chart_room > 0 ? draw_comparison(ui, state, column) : draw_cards(ui, state, column);
}

}  // namespace cp::inline features
