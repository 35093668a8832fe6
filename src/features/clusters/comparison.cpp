#include <algorithm>

#include "features/clusters/clusters.hpp"
#include "features/clusters/described.hpp"
#include "texts/verbatim.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

constexpr float kCellHeight = 24;
constexpr float kBesideFrom = 480;
constexpr float kWidestCell = 150;
/// Narrower columns are headed by the clusters' numbers, and still narrower by their colours.
constexpr float kNamesFrom = 84;
constexpr float kNumbersFrom = 19;

void draw_headings(Ui& ui, Stack& column, const Described& described, float indent, float pitch) {
  const std::vector<Card>& cards = described.cards.cards;
  std::vector<Paragraph> names;
  float height = 0;
  for (int i = 0; i < count(cards) && pitch >= kNamesFrom; ++i) {
    const std::vector<Span> spans{{fitted(ui.paint, described.names[i], kSmall, 2.6F * pitch)}};
    height = std::max(height, names.emplace_back(ui.paint, spans, kSmall, pitch - 8).height());
  }
  Box row = column.take(height + 26);
  row.cut_left(indent);
  for (int i = 0; i < count(cards); ++i) {
    const Box cell = row.cut_left(pitch);
    if (pitch >= kNumbersFrom) {
      draw_badge(ui, {cell.centre().x, cell.top + 11}, cards[i].label, described.colours);
    } else {
      ui.paint.box(cell.inset(0.5F, 8), ui.theme.cluster(described.colours.of(cards[i].label)), 0);
    }
    if (!names.empty())
      names[i].draw(ui.paint, {std::round(cell.centre().x - names[i].width() / 2), cell.top + 23},
                    ui.theme.text);
  }
  ui.paint.text(
      {row.left + pitch / 2, row.top + 11},
      pitch < 2 * kNumbersFrom ? "" : fitted(ui.paint, ui.texts["cards.all"], kSmall, pitch),
      ui.theme.muted, kSmall, kMiddle);
}

void draw_heat_map(Ui& ui, Stack& column, const Described& described) {
  const Cards& cards = described.cards;
  float indent = 0;
  for (const HeatRow& row : cards.heat)
    indent = std::max(indent, ui.paint.width(row.title, kSmall) + 10);
  // On a phone each title stands over its cells.
  const bool stacked = indent > 0.3F * column.width() && column.width() < kBesideFrom;
  indent = stacked ? 0 : std::min(indent, 0.3F * column.width());
  std::vector<std::string> spoken{""};
  spoken.insert(spoken.end(), described.names.begin(), described.names.end());
  spoken.push_back(ui.texts["cards.everything"]);
  const int columns = count(spoken);
  const float pitch =
      std::min((column.width() - indent) / static_cast<float>(columns - 1), kWidestCell);
  Box whole = column.take(6);
  draw_headings(ui, column, described, indent, pitch);
  for (int i = 0; i < count(cards.heat); ++i) {
    const HeatRow& heat = cards.heat[i];
    Box title = column.take(stacked ? kCellHeight - 2 : 0).inset(0, 2);
    Box row = column.take(kCellHeight);
    const Touch touch = ui.touch("heat." + std::to_string(i), row);
    if (!stacked) title = row.cut_left(indent);
    ui.paint.text({title.left, title.centre().y},
                  fitted(ui.paint, heat.title, kSmall, title.width() - 6), ui.theme.text, kSmall,
                  kLeft);
    spoken.push_back(heat.title);
    const bool fits = std::ranges::all_of(heat.cells, [&](const Contrast& cell) {
      return ui.paint.width(cell.text, kSmall) <= pitch - 3;
    });
    for (int j = 0; j < count(heat.cells); ++j) {
      const Contrast& cell = heat.cells[j];
      const Box box = row.cut_left(pitch);
      const Colour tint = cell.score > 0 ? rgb(0xE67814) : rgb(0x2878DC);
      ui.paint.box(box.inset(0.5F, 0.5F), mix(ui.theme.plot, tint, 0.6 * std::abs(cell.strength())),
                   0);
      if (fits) ui.paint.text(box.centre(), cell.text, ui.theme.text, kSmall, kMiddle);
      spoken.push_back(cell.text);
      if (touch.hovered && box.holds(touch.at))
        ui.tip = ui.texts.plain(
            {"cards.heat.tip",
             {{"name", spoken[j + 1]}, {"column", heat.title}, {"value", cell.text}}});
    }
  }
  whole.bottom = column.take(0).top;
  ui.expose({.id = "heat",
             .kind = "table",
             .label = ui.texts["cards.heat"],
             .box = whole,
             .position = 1.0 * columns,
             .options = std::move(spoken)});
}

void draw_rules(Ui& ui, Stack& column, const Described& described, const Cards& found) {
  column.heading("cards.rules");
  column.note("rules.caption", verbatim(found.rules_caption));
  for (int i = 0; i < count(found.rules); ++i) {
    const Rule& rule = found.rules[i];
    if (rule.card >= count(described.names)) return;
    const float width = column.width() - 25;
    const Paragraph text(ui.paint, {{described.names[rule.card] + ": ", true}, {rule.conditions}},
                         {13}, width);
    const Paragraph accuracy(ui.paint, {{rule.accuracy}}, kSmall, width);
    column.take(8);
    const Box box = column.take(text.height() + accuracy.height());
    draw_badge(ui, {box.left + 8.5F, box.top + 9}, described.cards.cards[rule.card].label,
               described.colours);
    text.draw(ui.paint, {box.left + 25, box.top}, ui.theme.text);
    accuracy.draw(ui.paint, {box.left + 25, box.top + text.height()}, ui.theme.muted);
    ui.expose({.id = "rule." + std::to_string(i),
               .kind = "text",
               .label = text.plain() + ". " + rule.accuracy,
               .box = box});
  }
}

}  // namespace

void draw_comparison(Ui& ui, UiState& state, Stack& column) {
  const Described* described = describe_clusters(ui, state);
  if (described == nullptr || described->cards.heat.empty())
    return column.note("heat.waiting", {"script.waiting"});
  column.note("heat.caption", verbatim(described->cards.heat_caption));
  draw_heat_map(ui, column, *described);
  const Described* rules = describe(ui, state, "rules");
  if (rules != nullptr && rules->current && described->current)
    draw_rules(ui, column, *described, rules->cards);
}

}  // namespace cp::inline features
