#include "ui/charts/chart.hpp"

#include <imgui.h>

#include "core/rounding.hpp"
#include "texts/numbers.hpp"
#include "ui/charts/dendrogram.hpp"
#include "ui/charts/series.hpp"
#include "ui/widgets/stack.hpp"

namespace cp::inline ui {
namespace {

/// A number that lasts from frame to frame.
int& kept(const std::string& id) {
  return *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID(id.c_str()));
}

/// Millions and more, and ten-thousandths and less, would take the room of the chart.
std::string tick_text(const Tick& tick, double largest) {
  if (tick.at == 0 || (largest < 1e6 && largest > 1e-4)) return tick.text;
  const int power = static_cast<int>(std::floor(std::log10(largest)));
  return exact_number(round_to_digits(tick.at / std::pow(10.0, power), 12)) + 'e' +
         std::to_string(power);
}

/// The y axis's name and the legend, above the chart.
void draw_names(Ui& ui, Box& box, const Chart& chart) {
  Box row = Box(box).cut_top(6);
  const Box whole = row;
  if (!chart.y_name.empty())
    ui.paint.text({row.left, row.centre().y}, ui.texts.plain(chart.y_name), ui.theme.muted, kTiny,
                  kLeft);
  for (int i = count(chart.series) - 1; i >= 0; --i) {
    if (chart.series[i].name.empty()) continue;
    const std::string name = ui.texts.plain(chart.series[i].name);
    const float width = ui.paint.width(name, kTiny) + 20;
    if (width > row.width()) box.cut_top(15), row = Box(box).cut_top(6);
    const Box own = row.cut_right(width);
    ui.paint.disc({own.left + 12, own.centre().y}, 3.5F, series_ink(ui.theme, chart, i));
    ui.paint.text({own.right, own.centre().y}, name, ui.theme.text, kTiny, kRight);
  }
  if (!chart.y_name.empty() || row != whole) box.cut_top(18);
}

/// Draws the axes, and leaves the scale's box at what they enclose.
void draw_axes(Ui& ui, ChartScale& scale, const Chart& chart) {
  draw_names(ui, scale.box, chart);
  // The place of a point in a sorted row says nothing.
  const bool numbered_x = !chart.series.empty() && chart.series[0].rows.empty();
  if (numbered_x) scale.box.bottom -= 12;
  const auto [low, high] = std::minmax(scale.low.y, scale.high.y);
  std::vector<Tick> up = ticks(low, high, (high - low) * 24 / scale.box.height());
  float gutter = 0;
  for (Tick& tick : up) {
    tick.text = tick_text(tick, std::max(-low, high));
    gutter = std::max(gutter, ui.paint.width(tick.text, kTiny));
  }
  const float edge = std::exchange(scale.box.left, scale.box.left + gutter + 6);
  for (const Tick& tick : up) {
    const float y = std::round(scale.y(tick.at));
    ui.paint.box({scale.box.left, y, scale.box.right, y + 1}, ui.theme.grid, 0);
    ui.paint.text({scale.box.left - 6, y + 1}, tick.text, ui.theme.muted, kTiny, kRight);
  }
  if (!numbered_x) return;

  const float y = scale.box.bottom + 12;
  const std::string name = chart.x_name.empty() ? "" : ui.texts.plain(chart.x_name);
  ui.paint.text({edge, y}, name, ui.theme.muted, kTiny, kLeft);
  const double per_pixel = (scale.high.x - scale.low.x) / scale.box.width();
  const bool whole =
      std::ranges::all_of(chart.series[0].x, [](double x) { return x == std::round(x); });
  double gap = whole ? 1 : 20 * per_pixel;
  for (const Tick& tick : ticks(scale.low.x, scale.high.x, std::max(gap, 16 * per_pixel)))
    gap = std::max(gap, (ui.paint.width(tick.text, kTiny) + (whole ? 4 : 10)) * per_pixel);
  for (const Tick& tick : ticks(scale.low.x, scale.high.x, std::max(gap, 16 * per_pixel))) {
    const float x = scale.x(tick.at);
    const float half = ui.paint.width(tick.text, kTiny) / 2;
    if (x - half > edge + ui.paint.width(name, kTiny) + 3 && x + half < scale.box.right + 8)
      ui.paint.text({x, y}, tick.text, ui.theme.muted, kTiny, kMiddle);
  }
}

/// A guide of one chart, and the pointer and keys on it.
struct GuideControl {
  Ui& ui;
  const ChartScale& scale;
  const Guide& guide;
  std::string id;
  double Place::* axis = guide.vertical ? &Place::x : &Place::y;
  double range = scale.high.*axis - scale.low.*axis;

  Box line(double value) const {
    const Box& box = scale.box;
    return guide.vertical ? Box{scale.x(value), box.top, scale.x(value), box.bottom}
                          : Box{box.left, scale.y(value), box.right, scale.y(value)};
  }

  /// Within the chart, and with no more digits than a pixel tells apart.
  double legal(double value) const {
    const double low = scale.low.*axis;
    const double high = scale.high.*axis;
    if (guide.whole) return std::clamp(std::round(value), std::ceil(low), std::floor(high));
    const double unit = std::pow(10.0, std::floor(std::log10(range / 150)));
    return round_to_digits(std::round(std::clamp(value, low + unit, high) / unit) * unit, 15);
  }

  void paint(double value, bool hot) const {
    const Box at = line(value);
    const Box& box = scale.box;
    const bool fixed = guide.parameter.empty();
    const Colour ink = fixed ? ui.theme.muted : ui.theme.link;
    ui.paint.dashes({at.left, at.top}, {at.right, at.bottom}, ink, hot ? 2.2F : 1.4F);
    if (!fixed) ui.paint.disc({at.right, at.top}, hot ? 5 : 4, ink);
    if (guide.label.empty()) return;
    const std::string label = ui.texts.plain(guide.label);
    const float width = ui.paint.width(label, kTiny);
    const Pixel text =
        guide.vertical
            ? Pixel{at.left + (at.left + width + 8 < box.right ? 8 : -8 - width), box.top + 2}
            : Pixel{box.left + 4, at.top + (at.top < box.top + 16 ? 11 : -9)};
    ui.paint.box({text.x - 3, text.y - 7, text.x + width + 3, text.y + 7},
                 faded(ui.theme.plot, 0.85), 3);
    ui.paint.text(text, label, fixed ? ui.theme.text : ink, kTiny, kLeft);
  }

  /// Returns the value that it was moved to.
  std::optional<double> draw() const {
    if (guide.parameter.empty()) return paint(guide.at, false), std::nullopt;
    const float reach = ui.finger ? 18 : 7;
    const Box grip =
        line(guide.at).inset(guide.vertical ? -reach : -5, guide.vertical ? -5 : -reach);
    const Touch touch = ui.touch(id, grip);
    if (touch.hovered || touch.held) ui.cursor = guide.vertical ? "ew-resize" : "ns-resize";
    if (touch.held && !guide.vertical) keep_press(ui);
    std::optional<double> moved;
    if (touch.held && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1))
      moved = legal(scale.value(touch.at).*axis);
    if (const auto presses = ui.mirror.take_number(id))
      moved = legal(guide.at + *presses * (guide.whole ? 1 : range / 100));
    paint(moved.value_or(guide.at), touch.hovered || touch.held);
    ui.expose({.id = id,
               .kind = "slider",
               .label = guide.parameter,
               .box = grip,
               .value = readable_number(guide.at),
               .position = (guide.at - scale.low.*axis) / range});
    return moved;
  }
};

void mark(Ui& ui, const Box& box) {
  if (box.width() > 0) return ui.paint.box(box, faded(ui.theme.accent, 0.2), 2);
  ui.paint.ring(box.centre(), 4.5F, ui.theme.plot, 4);
  ui.paint.ring(box.centre(), 4.5F, ui.theme.link, 2);
}

ChartInput draw_thumbnail(Ui& ui, const Box& box, const Chart& chart, const Colours& colours) {
  const std::string id = "chart." + chart.id;
  const Touch touch = ui.press(id, box);
  const bool chosen = chart.size == Chart::Size::chosen_thumbnail;
  ui.paint.card(box, chosen ? ui.theme.accent_soft : ui.theme.plot,
                chosen || touch.hovered ? ui.theme.link : ui.theme.line, 6);
  ChartScale scale = scale_of(chart);
  const auto across =
      static_cast<float>((scale.high.x - scale.low.x) / (scale.high.y - scale.low.y));
  const float side = box.width() / 2 - 5;
  scale.box = box.inset(5 + side * (1 - std::min(across, 1.0F)),
                        5 + side * (1 - std::min(1 / across, 1.0F)));
  draw_data(ui, scale, chart, colours);
  // A click sets its guide.
  const Guide& guide = chart.guides[0];
  const std::string label = ui.texts.plain(guide.label);
  if (touch.hovered) ui.tip = label;
  ui.expose({.id = id, .kind = "toggle", .label = label, .box = box, .on = chosen});
  if (!touch.clicked) return {};
  return {.set = Field{guide.parameter, guide.at}};
}

}  // namespace

ChartInput draw_chart(Ui& ui, const Box& box, const Chart& chart, Workspace& workspace) {
  Track& track = workspace.track();
  if (chart.size != Chart::Size::full) return draw_thumbnail(ui, box, chart, track.colours);
  const std::string id = "chart." + chart.id;
  const TablePtr table = workspace.scene().data.table;
  const std::vector<std::string>& names = point_names(*table);
  ui.paint.card(box, ui.theme.plot, ui.theme.line, 6);
  ChartScale scale = scale_of(chart);
  scale.box = box.inset(9, 11);
  const bool branching = !chart.tree.merges.empty();
  const Dendrogram tree(chart.tree, scale);
  // The axis's numbers take some of the width, and the last name reaches past its leaf.
  const int lines = tree.name_lines(ui.paint, names, scale.box.width() - 40);
  const Box leaves = scale.box.cut_bottom(lines * Dendrogram::kNameLine);
  scale.box.right -= 4 * std::max(lines - 1, 0);
  draw_axes(ui, scale, chart);
  if (lines > 0) {
    ui.expose({.id = id + ".leaves",
               .kind = "text",
               .label = tree.draw_names(ui, names, lines),
               .box = leaves});
  }
  tree.draw(ui, track.colours);
  draw_data(ui, scale, chart, track.colours);

  std::vector<int> noted = track.selected;
  if (track.hovered() >= 0) noted.push_back(track.hovered());
  for (int i = 0; count(noted) <= 20 && i < count(noted); ++i) {
    if (const auto place = branching ? tree.place_of(noted[i]) : place_of(scale, chart, noted[i]))
      mark(ui, *place);
  }

  ChartInput input;
  std::optional<GuideControl> clickable;
  for (int i = 0; i < count(chart.guides); ++i) {
    const GuideControl control{ui, scale, chart.guides[i], id + ".guide." + std::to_string(i)};
    if (const auto moved = control.draw()) input.set = {control.guide.parameter, *moved};
    if (control.guide.whole) clickable.emplace(control);
  }
  const Touch touch = ui.touch(id, scale.box.inset(-4, -4));
  if (clickable && touch.hovered) ui.cursor = "pointer";
  if (clickable && touch.clicked)
    input.set = {clickable->guide.parameter, clickable->legal(scale.value(touch.at).x)};

  // The arrow keys walk through the items, as on a slider.
  const int items = branching ? tree.branches() : spot_count(chart);
  int cursor = kept(id);
  if (const auto presses = ui.mirror.take_number(id)) {
    cursor +=
        std::clamp(*presses, -items, items) * (branching ? 1 : std::min(1 + items / 100, 500));
  }
  kept(id) = cursor = std::clamp(cursor, 0, std::max(items - 1, 0));
  Spot spot;
  if (items > 0 && (touch.hovered || touch.clicked)) {
    spot =
        branching ? tree.spot_at(touch.at) : spot_of(scale, chart, item_at(scale, chart, touch.at));
    ui.tip = ui.texts.plain(spot.tip, names);
  } else if (items > 0 && ui.mirror.focus == id) {
    spot = branching ? tree.branch(cursor) : spot_of(scale, chart, cursor);
  }
  if (!spot.tip.empty()) mark(ui, spot.box);
  ui.expose({.id = id,
             .kind = items > 0 ? "slider" : "image",
             .label = ui.texts["panel." + chart.id.substr(0, chart.id.find('.'))],
             .box = box,
             .value = spot.tip.empty() ? "" : ui.texts.plain(spot.tip, names),
             .position = 1.0 * cursor / std::max(items - 1, 1)});
  input.lit = std::move(spot.rows);
  if (touch.clicked && count(input.lit) == 1) workspace.toggle_selected(input.lit[0]);
  // The plot was drawn before this, so it needs another frame to follow.
  const int summary = input.lit.empty() ? 0 : count(input.lit) + 64 * input.lit[0];
  if (std::exchange(kept(id + ".lit"), summary) != summary) ui.animating = true;
  return input;
}

}  // namespace cp::inline ui
