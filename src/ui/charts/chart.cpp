#include "ui/charts/chart.hpp"

#include <array>
#include <cstdlib>

#include "core/arguments.hpp"
#include "texts/numbers.hpp"
#include "ui/charts/dendrogram.hpp"

namespace cp {
namespace {

using Style = Series::Style;

ChartScale scale_of(const Chart& chart) {
  ChartScale scale{{}, {kInfinity, kInfinity}, {-kInfinity, -kInfinity}};
  const auto take = [](double value, double& low, double& high) {
    if (std::isfinite(value)) low = std::min(low, value), high = std::max(high, value);
  };
  for (const Series& series : chart.series) {
    const double half = series.style == Style::bars ? 0.5 : 0;
    for (const double x : series.x)
      take(x - half, scale.low.x, scale.high.x), take(x + half, scale.low.x, scale.high.x);
    for (const double y : series.y) take(y, scale.low.y, scale.high.y);
    if (series.style == Style::bars || series.style == Style::area)
      take(0, scale.low.y, scale.high.y);
  }
  if (!chart.tree.merges.empty()) {
    scale.low = {};
    scale.high = {count(chart.tree.merges) + 1.0, 0};
    for (const Tree::Merge& merge : chart.tree.merges)
      take(merge.height, scale.low.y, scale.high.y);
  }
  for (const auto axis : {&Place::x, &Place::y}) {
    if (scale.low.*axis > scale.high.*axis) scale.low.*axis = scale.high.*axis = 0;
    if (scale.low.*axis == scale.high.*axis)
      scale.high.*axis += std::max(1.0, std::abs(scale.high.*axis));
  }
  scale.high.y += 0.06 * (scale.high.y - scale.low.y);
  return scale;
}

/// Draws the axes, and leaves the scale's box at what they enclose.
void draw_axes(Ui& ui, ChartScale& scale, bool numbered_x) {
  if (numbered_x) scale.box.bottom -= 14;
  const std::vector<Tick> up =
      ticks(scale.low.y, scale.high.y, (scale.high.y - scale.low.y) * 30 / scale.box.height());
  float gutter = 0;
  for (const Tick& tick : up) gutter = std::max(gutter, ui.paint.width(tick.text, kTiny));
  scale.box.left += gutter + 6;
  for (const Tick& tick : up) {
    const float y = std::round(scale.y(tick.at));
    ui.paint.box({scale.box.left, y, scale.box.right, y + 1}, ui.theme.grid, 0);
    ui.paint.text({scale.box.left - 6, y + 1}, tick.text, ui.theme.muted, kTiny, kRight);
  }
  if (!numbered_x) return;
  for (const Tick& tick :
       ticks(scale.low.x, scale.high.x, (scale.high.x - scale.low.x) * 44 / scale.box.width())) {
    const float x = scale.x(tick.at);
    if (x + ui.paint.width(tick.text, kTiny) / 2 < scale.box.right + 8)
      ui.paint.text({x, scale.box.bottom + 11}, tick.text, ui.theme.muted, kTiny, kMiddle);
  }
}

void draw_series(Ui& ui, const ChartScale& scale, const Series& series, const Colours& colours) {
  const auto colour = [&](int i) {
    if (series.labels.empty()) return series.style == Style::line ? ui.theme.text : ui.theme.muted;
    const int label = series.labels[std::min(i, count(series.labels) - 1)];
    return label == kNoise ? ui.theme.muted : ui.theme.cluster(colours.of(label));
  };
  const float base = scale.y(0);
  const float half = (scale.x(1) - scale.x(0)) / 2;
  std::vector<Pixel> curve;
  // Of the items that share a column of pixels, the one farthest from zero stands for all.
  for (int i = 0, n = count(series.x); i < n;) {
    const float column = std::floor(scale.x(series.x[i]));
    int top = i;
    for (; i < n && scale.x(series.x[i]) < column + 1; ++i)
      top = std::abs(series.y[i]) > std::abs(series.y[top]) ? i : top;
    const Pixel at{scale.x(series.x[top]), scale.y(series.y[top])};
    if (series.style == Style::dots) {
      ui.paint.disc(at, 3, colour(top));
    } else if (series.style == Style::bars) {
      const float reach = half > 2.5F ? half * 0.8F : half;
      ui.paint.box({half < 0.5F ? column : at.x - reach, std::min(at.y, base),
                    half < 0.5F ? column + 1 : at.x + reach, std::max(at.y, base)},
                   colour(top), 0);
    } else {
      if (series.style == Style::area && !curve.empty()) {
        ui.paint.polygon(
            std::array{curve.back(), at, Pixel{at.x, base}, Pixel{curve.back().x, base}},
            faded(colour(top), 0.3), false);
      }
      curve.push_back(at);
    }
  }
  if (!curve.empty()) ui.paint.line(curve, colour(0), 1.6F, false);
}

std::optional<Field> draw_guide(Ui& ui, const ChartScale& scale, const Guide& guide,
                                const std::string& id) {
  const Box& box = scale.box;
  const auto axis = guide.vertical ? &Place::x : &Place::y;
  const float at =
      guide.vertical ? std::clamp(scale.x(guide.at), box.left, box.right) : scale.y(guide.at);
  const Pixel from = guide.vertical ? Pixel{at, box.top} : Pixel{box.left, at};
  const Pixel to = guide.vertical ? Pixel{at, box.bottom} : Pixel{box.right, at};
  const std::string label = guide.label.empty() ? "" : ui.texts.plain(guide.label);
  const Colour ink = guide.parameter.empty() ? ui.theme.muted : ui.theme.link;
  ui.paint.dashes(from, to, ink, 1.5F);
  const float width = ui.paint.width(label, kTiny);
  const Pixel text{guide.vertical && at + width + 6 < box.right
                       ? at + 4
                       : (guide.vertical ? at : box.right) - width - 4,
                   guide.vertical ? box.top + 7 : at + (at < box.top + 16 ? 11 : -9)};
  if (width > 0)
    ui.paint.box({text.x - 3, text.y - 7, text.x + width + 3, text.y + 7},
                 faded(ui.theme.plot, 0.85), 3);
  ui.paint.text(text, label, ink, kTiny, kLeft);
  if (guide.parameter.empty()) return std::nullopt;

  const float reach = ui.finger ? 18 : 7;
  const Box grip = Box{from.x, from.y, to.x, to.y}.inset(guide.vertical ? -reach : 0,
                                                         guide.vertical ? 0 : -reach);
  const Touch touch = ui.touch(id, grip);
  if (touch.hovered || touch.held) ui.cursor = guide.vertical ? "ew-resize" : "ns-resize";
  const double range = scale.high.*axis - scale.low.*axis;
  ui.expose({.id = id,
             .kind = "slider",
             .label = guide.parameter,
             .box = grip,
             .value = readable_number(guide.at),
             .position = (guide.at - scale.low.*axis) / range});
  const auto presses = ui.mirror.take(id);
  if (!touch.held && !presses) return std::nullopt;
  const double value =
      presses ? guide.at + std::atoi(presses->c_str()) * range / 100 : scale.value(touch.at).*axis;
  return Field{
      guide.parameter,
      round_to_digits(std::clamp(value, scale.low.*axis + range / 500, scale.high.*axis), 3)};
}

std::vector<int> rows_at(const Chart& chart, double x) {
  for (const Series& series : chart.series) {
    if (series.rows.empty()) continue;
    const auto found = std::ranges::lower_bound(series.x, x - 0.5);
    if (found != series.x.end()) return {series.rows[found - series.x.begin()]};
  }
  return {};
}

}  // namespace

ChartInput draw_chart(Ui& ui, const Box& box, const Chart& chart, const Colours& colours) {
  const std::string id = "chart." + chart.id;
  ui.paint.card(box, ui.theme.plot, ui.theme.line, 6);
  ui.expose({.id = id, .kind = "image", .label = ui.texts["panel." + chart.id], .box = box});
  ChartScale scale = scale_of(chart);
  scale.box = box.inset(9, 10);
  draw_axes(ui, scale, chart.tree.merges.empty());

  ChartInput input;
  const Dendrogram dendrogram(chart.tree, scale);
  dendrogram.draw(ui, colours);
  for (const Series& series : chart.series) draw_series(ui, scale, series, colours);
  for (int i = 0; i < count(chart.guides); ++i) {
    if (auto set = draw_guide(ui, scale, chart.guides[i], id + ".guide." + std::to_string(i)))
      input.set = std::move(set);
  }
  if (const Touch touch = ui.touch(id, scale.box); touch.hovered) {
    input.lit = chart.tree.merges.empty() ? rows_at(chart, scale.value(touch.at).x)
                                          : dendrogram.light(ui, touch.at);
  }
  return input;
}

}  // namespace cp
