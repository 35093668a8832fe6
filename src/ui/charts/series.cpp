#include "ui/charts/series.hpp"

#include <array>

namespace cp::inline ui {
namespace {

using Style = Series::Style;

/// Half the distance from one bar to the next.
double half_bar(const Series& series) {
  if (series.style != Style::bars) return 0;
  double least = count(series.x) > 1 ? kInfinity : 1;
  for (int i = 1; i < count(series.x); ++i) least = std::min(least, series.x[i] - series.x[i - 1]);
  return least / 2;
}

Colour label_ink(const Theme& theme, const Colours& colours, int label) {
  return label < 0 ? faded(theme.muted, 0.6) : theme.cluster(colours.of(label));
}

void draw_series(Ui& ui, const ChartScale& scale, const Series& series, Colour ink,
                 const Colours& colours) {
  const Style style = series.style;
  const auto colour = [&](int i) {
    return series.labels.empty()
               ? ink
               : label_ink(ui.theme, colours, series.labels[std::min(i, count(series.labels) - 1)]);
  };
  const float base = scale.y(0);
  const float half = scale.x(scale.low.x + half_bar(series)) - scale.box.left;
  const bool dotted = style == Style::dots || (style == Style::marked && count(series.x) <= 40);
  std::vector<Pixel> curve;
  for (int i = 0, n = count(series.x); i < n;) {
    // Of the items that share a column of pixels, the one farthest from zero stands for all.
    const float column = std::floor(scale.x(series.x[i]));
    int top = i++;
    for (; style != Style::cloud && i < n && scale.x(series.x[i]) < column + 1; ++i)
      top = std::abs(series.y[i]) > std::abs(series.y[top]) ? i : top;
    const Pixel at{scale.x(series.x[top]), scale.y(series.y[top])};
    // A dot alone, such as a centroid among points, has an edge.
    if (dotted && n == 1) ui.paint.disc(at, 4.5F, ui.theme.text);
    if (dotted) ui.paint.disc(at, n > 20 ? 2 : 3, colour(top));
    if (style == Style::cloud) {
      const float reach = (n > 50 ? 1 : 2) * (scale.box.width() > 240 ? 1.5F : 1);
      ui.paint.box({at.x - reach, at.y - reach, at.x + reach, at.y + reach}, colour(top), 0);
    } else if (style == Style::bars) {
      const float reach = half > 2.5F ? half * 0.8F : half;
      ui.paint.box({half < 0.5F ? column : at.x - reach, std::min(at.y, base),
                    half < 0.5F ? column + 1 : at.x + reach, std::max(at.y, base)},
                   colour(top), 0);
    } else if (style != Style::dots) {
      curve.push_back(at);
    }
  }
  for (int i = 1; i < count(curve); ++i) {
    const Pixel from = curve[i - 1];
    if (style == Style::dashed && i % 6 < 4) ui.paint.segment(from, curve[i], ink, 1.6F);
    if (style != Style::area) continue;
    ui.paint.polygon(std::array{from, curve[i], Pixel{curve[i].x, base}, Pixel{from.x, base}},
                     faded(ui.theme.accent, 0.22), false);
  }
  if (count(curve) < 2 || style == Style::dashed || style == Style::area) return;
  ui.paint.line(curve, colour(0), style == Style::faint ? 1 : 1.6F, false);
}

/// Its part between two of its levels, as wide as at the first.
Box icicle_box(const ChartScale& scale, const Icicle& icicle, int from, int to) {
  const float x = scale.x(icicle.x);
  const float half = std::max(x - scale.x(icicle.x - icicle.widths[from] / 2), 0.5F);
  return {x - half, scale.y(icicle.levels[from]), x + half, scale.y(icicle.levels[to])};
}

Box icicle_box(const ChartScale& scale, const Icicle& icicle) {
  return icicle_box(scale, icicle, 0, count(icicle.widths)).inset(-2, -2);
}

/// The first series whose items are worth reading; null if there is none.
const Series* readable(const Chart& chart) {
  for (const Series& series : chart.series) {
    if (series.style != Style::area && series.style != Style::cloud && !series.x.empty() &&
        (series.style != Style::faint || chart.series.back().style == Style::dots))
      return &series;
  }
  return nullptr;
}

}  // namespace

ChartScale scale_of(const Chart& chart) {
  ChartScale scale{{}, {kInfinity, kInfinity}, {-kInfinity, -kInfinity}};
  const auto take = [&](double x, double y) {
    scale.low.x = std::min(scale.low.x, x), scale.high.x = std::max(scale.high.x, x);
    if (!std::isfinite(y)) return;
    scale.low.y = std::min(scale.low.y, y), scale.high.y = std::max(scale.high.y, y);
  };
  for (const Series& series : chart.series) {
    const double half = half_bar(series);
    for (int i = 0; i < count(series.x); ++i)
      take(series.x[i] - half, series.y[i]), take(series.x[i] + half, series.y[i]);
    if (!series.x.empty() && (half > 0 || !series.rows.empty())) take(series.x[0], 0);
  }
  for (const Tree::Merge& merge : chart.tree.merges)
    take(0, 0), take(count(chart.tree.merges) + 1, merge.height);
  for (const Icicle& icicle : chart.icicles) {
    take(icicle.x - icicle.widths[0] / 2, icicle.levels.front());
    take(icicle.x + icicle.widths[0] / 2, icicle.levels.back());
  }
  for (const auto axis : {&Place::x, &Place::y}) {
    double& low = scale.low.*axis;
    double& high = scale.high.*axis;
    if (low > high) low = high = 0;
    const bool flat = low == high;
    const bool counted = axis == &Place::x && !chart.guides.empty() && chart.guides[0].whole;
    const double room = flat      ? std::max(0.5, std::abs(high) * 1e-3)
                        : counted ? 0.4
                                  : (axis == &Place::y ? 0.07 : 0) * (high - low);
    high += room;
    if (low != 0 || chart.size != Chart::Size::full) low -= room;
  }
  // Icicles hang.
  if (!chart.icicles.empty()) std::swap(scale.low.y, scale.high.y);
  return scale;
}

Colour series_ink(const Theme& theme, const Chart& chart, int index) {
  const Series& series = chart.series[index];
  if (series.style == Style::faint) return faded(theme.muted, 0.55);
  if (series.style == Style::bars || series.style == Style::cloud) return theme.muted;
  const auto named_before = std::count_if(chart.series.begin(), chart.series.begin() + index,
                                          [](const Series& each) { return !each.name.empty(); });
  const auto named =
      std::ranges::count_if(chart.series, [](const Series& each) { return !each.name.empty(); });
  if (named > 2) return theme.cluster(static_cast<int>(named_before));
  return named_before % 2 == 0 ? theme.text : theme.palette[1];
}

void draw_data(Ui& ui, const ChartScale& scale, const Chart& chart, const Colours& colours) {
  for (int i = 0; i < count(chart.series); ++i)
    draw_series(ui, scale, chart.series[i], series_ink(ui.theme, chart, i), colours);
  for (const Icicle& icicle : chart.icicles) {
    const Colour ink = label_ink(ui.theme, colours, icicle.label);
    for (int i = 0; i < count(icicle.widths); ++i) {
      const Box box = icicle_box(scale, icicle, i, i + 1);
      ui.paint.box({box.left, std::round(box.top), box.right, std::round(box.bottom)}, ink, 0);
    }
    const float y = std::round(scale.y(icicle.levels[0]));
    ui.paint.segment({scale.x(icicle.parent_x), y}, {scale.x(icicle.x), y}, ink);
  }
}

int spot_count(const Chart& chart) {
  const Series* series = readable(chart);
  return series != nullptr ? count(series->x) : count(chart.icicles);
}

Spot spot_of(const ChartScale& scale, const Chart& chart, int item) {
  const Series* series = readable(chart);
  if (series == nullptr) {
    const Icicle& icicle = chart.icicles[item];
    return {icicle_box(scale, icicle),
            icicle.tip,
            {chart.rows.begin() + icicle.first, chart.rows.begin() + icicle.last}};
  }
  const Pixel at{scale.x(series->x[item]), scale.y(series->y[item])};
  Spot spot{{at.x, at.y, at.x, at.y},
            {"chart.value", {{"x", series->x[item]}, {"y", series->y[item]}}}};
  if (!series->rows.empty()) {
    spot.rows = {series->rows[item]};
    spot.tip.key = "chart.point";
    spot.tip.values.set("row", spot.rows[0]);
  } else if (count(chart.series) == 2 && chart.series[1].x == series->x) {
    spot.tip.key = "chart.values";
    spot.tip.values.merge({{"name", series->name.key},
                           {"other", chart.series[1].name.key},
                           {"other_y", chart.series[1].y[item]}});
  }
  return spot;
}

int item_at(const ChartScale& scale, const Chart& chart, Pixel at) {
  const Series* series = readable(chart);
  int best = 0;
  float least = HUGE_VALF;
  for (int i = 0; i < spot_count(chart); ++i) {
    const float x = series != nullptr ? scale.x(series->x[i]) : 0;
    const Box box = series != nullptr ? Box{x, at.y, x, at.y} : icicle_box(scale, chart.icicles[i]);
    const float gap =
        std::max({box.left - at.x, at.x - box.right, box.top - at.y, at.y - box.bottom});
    if (gap <= least) least = gap, best = i;
  }
  return best;
}

std::optional<Box> place_of(const ChartScale& scale, const Chart& chart, int row) {
  const Series* series = readable(chart);
  const std::vector<int>& rows = series != nullptr ? series->rows : chart.rows;
  const int place = static_cast<int>(std::ranges::find(rows, row) - rows.begin());
  if (place == count(rows)) return std::nullopt;
  if (series != nullptr) return spot_of(scale, chart, place).box;
  std::optional<Box> deepest;
  for (const Icicle& icicle : chart.icicles) {
    if (place >= icicle.first && place < icicle.last) deepest = icicle_box(scale, icicle);
  }
  return deepest;
}

}  // namespace cp::inline ui
