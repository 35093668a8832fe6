#include "ui/plot/marks.hpp"

#include <array>
#include <numbers>

namespace cp::inline ui {
namespace {

/// The part of a convex polygon that is at least as near to `own` as to `other`.
std::vector<Place> nearer_part(const std::vector<Place>& polygon, Place own, Place other) {
  const auto side = [&](Place at) {
    return (at.x - (own.x + other.x) / 2) * (other.x - own.x) +
           (at.y - (own.y + other.y) / 2) * (other.y - own.y);
  };
  std::vector<Place> kept;
  for (int i = 0; i < count(polygon); ++i) {
    const Place from = polygon[i];
    const Place to = polygon[(i + 1) % count(polygon)];
    if (side(from) <= 0) kept.push_back(from);
    if ((side(from) <= 0) == (side(to) <= 0)) continue;
    const double share = side(from) / (side(from) - side(to));
    kept.push_back({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)});
  }
  return kept;
}

Colour ink_on(Colour fill) {
  const unsigned light =
      299 * (fill & 0xFFU) + 587 * ((fill >> 8U) & 0xFFU) + 114 * ((fill >> 16U) & 0xFFU);
  return light > 125'000 ? rgb(0x11151c) : rgb(0xffffff);
}

}  // namespace

void draw_diamond(Painter& paint, const Theme& theme, Pixel at, float size, Colour colour) {
  for (const auto& [share, fill] :
       {std::pair{1.0F, theme.text}, {0.73F, theme.plot}, {0.42F, colour}}) {
    const float reach = share * size;
    paint.polygon(std::array{Pixel{at.x, at.y - reach}, Pixel{at.x + reach, at.y},
                             Pixel{at.x, at.y + reach}, Pixel{at.x - reach, at.y}},
                  fill, true);
  }
}

void draw_ghost(Painter& paint, Pixel at, float radius, Colour colour) {
  const int dashes = static_cast<int>(radius);
  const auto on_edge = [&](float share) {
    const float angle = 2 * std::numbers::pi_v<float> * share / dashes;
    return Pixel{at.x + radius * std::cos(angle), at.y + radius * std::sin(angle)};
  };
  for (int i = 0; i < dashes; ++i) paint.segment(on_edge(i), on_edge(i + 0.6F), colour, 1.4F);
}

std::vector<Pixel> MarkPainter::screen(const Matrix& places) const {
  std::vector<Pixel> pixels(places.rows);
  for (int i = 0; i < places.rows; ++i) pixels[i] = screen(places.row(i));
  return pixels;
}

void MarkPainter::regions(const std::vector<Centre>& centres) const {
  constexpr int kMostRegions = 300;
  std::vector<const Centre*> sites;
  for (const Centre& each : centres) {
    if (each.shape == Centre::Shape::numbered) sites.push_back(&each);
  }
  if (count(sites) > kMostRegions) return;
  for (const Centre* site : sites) {
    std::vector<Place> cell;
    for (const Pixel corner : {Pixel{box.left - 2, box.top - 2},
                               {box.right + 2, box.top - 2},
                               {box.right + 2, box.bottom + 2},
                               {box.left - 2, box.bottom + 2}}) {
      cell.push_back(camera.to_data(corner));
    }
    for (const Centre* other : sites) {
      if (other != site)
        cell = nearer_part(cell, {site->at[0], site->at[1]}, {other->at[0], other->at[1]});
    }
    std::vector<Pixel> corners(cell.size());
    for (int i = 0; i < count(cell); ++i) corners[i] = camera.to_screen(cell[i]);
    paint.polygon(corners, mix(theme.plot, colour(site->label), 0.11 * site->opacity), false);
    paint.line(corners, mix(theme.plot, theme.muted, 0.25), 1.2F, true);
  }
}

void MarkPainter::density_axis(double most, float base, float height) const {
  constexpr float kLeastGap = 18;
  for (const Tick& tick : ticks(0, most, most * kLeastGap / height)) {
    const float y = std::round(base - static_cast<float>(tick.at / most) * height);
    const float left = box.left + paint.width(tick.text, kTiny) + 14;
    if (tick.at > 0) paint.box({left, y, box.right, y + 1}, faded(theme.heat, 0.18), 0);
    paint.box({box.left + 5, y - 6, left - 3, y + 8}, theme.plot, 3);
    paint.text({box.left + 8, y + 1}, tick.text, theme.heat, kTiny, kLeft);
  }
}

void MarkPainter::heat(const Heat& heat) const {
  const double most = std::max(std::ranges::max(heat.values.data), density_peak.value_or(0));
  if (!(most > 0)) return;
  if (heat.values.rows > 1) {
    const Pixel low = screen(heat.low.data());
    const Pixel high = screen(heat.high.data());
    HeatLayer heat_layer;
    heat_layer.opacity = heat.values;
    for (double& value : heat_layer.opacity.data)
      value = 0.42 * std::pow(std::max(value, 0.0) / most, 0.8);
    heat_layer.box = {low.x, high.y, high.x, low.y};
    heat_layer.colour = theme.heat;
    return paint.heat_layer(std::move(heat_layer));
  }
  const float base = camera.to_screen({}).y;
  const float height = box.height() * 0.4F;

  std::vector<Pixel> curve;
  for (int j = 0; j < heat.values.cols; ++j) {
    const double x = std::lerp(heat.low[0], heat.high[0], j / (heat.values.cols - 1.0));
    curve.push_back(
        {camera.to_screen({x, 0}).x, base - static_cast<float>(heat.values(0, j) / most) * height});
    if (j > 0)
      paint.polygon(
          std::array{curve[j - 1], curve[j], Pixel{curve[j].x, base}, Pixel{curve[j - 1].x, base}},
          faded(theme.heat, 0.2), false);
  }
  paint.line(curve, theme.heat, 2, false);
  if (density_peak) density_axis(most, base, height);
}

void MarkPainter::ball(const Ball& ball, int balls) const {
  // Many overlap, so each gets less ink.
  const Colour fill = faded(colour(ball.label), ball.opacity * (balls > 12 ? 0 : 0.16));
  const Colour edge = faded(colour(ball.label), ball.opacity * (balls > 12 ? 0.45 : 0.9));
  if (!ball.outline.empty()) {
    const std::vector<Pixel> corners = screen(ball.outline);
    paint.polygon(corners, fill, true);
    return paint.line(corners, edge, 1.3F, true);
  }
  const auto radius = static_cast<float>(std::min(ball.radius * camera.scale(), 1e6));
  paint.disc(screen(ball.at.data()), radius, fill);
  paint.ring(screen(ball.at.data()), radius, edge, 1.3F);
}

void MarkPainter::ellipse(const Ellipse& ellipse) const {
  // The covariance's Cholesky factor maps the unit circle to one standard deviation.
  const double a = std::sqrt(std::max(ellipse.covariance(0, 0), 0.0));
  const double b = a > 0 ? ellipse.covariance(0, 1) / a : 0;
  const double c = std::sqrt(std::max(ellipse.covariance(1, 1) - b * b, 0.0));
  constexpr int kSides = 64;
  for (const double deviations : {2.0, 1.0}) {
    std::vector<Pixel> corners;
    for (int i = 0; i < kSides; ++i) {
      const double u = deviations * std::cos(2 * std::numbers::pi * i / kSides);
      const double v = deviations * std::sin(2 * std::numbers::pi * i / kSides);
      corners.push_back(camera.to_screen({ellipse.at[0] + a * u, ellipse.at[1] + b * u + c * v}));
    }
    paint.polygon(corners, faded(colour(ellipse.label), 0.08 * ellipse.opacity), false);
    paint.line(corners, faded(colour(ellipse.label), ellipse.opacity * 0.9 / deviations), 1.6F,
               true);
  }
}

void MarkPainter::segments(const Segments& segments) const {
  using Style = Segments::Style;
  const Style style = segments.style;
  for (int i = 0; i < segments.ends.rows / 2; ++i) {
    const Pixel from = screen(segments.ends.row(2 * i));
    const Pixel to = screen(segments.ends.row(2 * i + 1));
    const int label = segments.labels.empty() ? -1 : segments.labels[i];
    const Colour ink = label < 0 && style >= Style::strong ? theme.text : colour(label);
    if (style == Style::dashed) {
      paint.dashes(from, to, ink, 1.3F);
      continue;
    }
    paint.segment(from, to,
                  faded(ink, style == Style::faint   ? 0.28
                             : style == Style::plain ? 0.7
                                                     : 1),
                  style == Style::strong  ? 2.4F
                  : style == Style::faint ? 1
                                          : 1.4F);
    const float length = std::hypot(to.x - from.x, to.y - from.y);
    if (style != Style::arrow || length < 6) continue;
    const Pixel unit{(to.x - from.x) / length, (to.y - from.y) / length};
    const auto barb = [&](float side) {
      return Pixel{to.x - 8 * unit.x + side * unit.y, to.y - 8 * unit.y - side * unit.x};
    };
    paint.polygon(std::array{to, barb(3.5F), barb(-3.5F)}, ink, true);
  }
}

void MarkPainter::centre(const Centre& centre, int centres) const {
  const Pixel at = screen(centre.at.data());
  const Colour fill = faded(colour(centre.label), centre.opacity);
  const Colour edge = faded(theme.text, centre.opacity);
  if (centre.shape == Centre::Shape::ring) {
    paint.ring(at, 8, faded(theme.plot, centre.opacity), 5);
    return paint.ring(at, 8, centre.label < 0 ? edge : fill, 2.5F);
  }
  constexpr int kMostNumbered = 40;
  const bool numbered =
      centre.shape == Centre::Shape::numbered && centres <= kMostNumbered && centre.label >= 0;
  const float radius = numbered ? 10.5F : centre.shape == Centre::Shape::dot ? 3 : 5;
  paint.disc(at, radius + (numbered ? 2 : 1.2F), edge);
  paint.disc(at, radius, fill);
  if (numbered)
    paint.text({at.x, at.y + 0.5F}, std::to_string(centre.label),
               faded(ink_on(fill), centre.opacity), {13, true}, kMiddle);
}

void MarkPainter::ground(const Marks& marks) const {
  if (marks.regions && presentation.shows("regions")) regions(marks.centres);
  if (!marks.heat.values.empty() && presentation.shows("density")) heat(marks.heat);
}

void MarkPainter::under_points(const Marks& marks) const {
  if (presentation.shows("circles")) {
    for (const Ball& each : marks.balls) ball(each, count(marks.balls));
    for (const Ellipse& each : marks.ellipses) ellipse(each);
  }
  for (const Segments& each : marks.segments) {
    if (each.style < Segments::Style::strong && presentation.shows("lines")) segments(each);
  }
}

void MarkPainter::over_points(const Marks& marks) const {
  for (const Segments& each : marks.segments) {
    if (each.style >= Segments::Style::strong && presentation.shows("lines")) segments(each);
  }
  const bool few = count(marks.trails) <= 16;
  for (const Trail& trail : marks.trails) {
    if (!presentation.shows("trails")) break;
    const std::vector<Pixel> corners = screen(trail.places);
    paint.line(corners, faded(theme.text, few ? 0.75 : 0.35), few ? 1.4F : 1, false);
    for (int i = 0; few && i < std::min(count(corners) - 1, 40); ++i)
      paint.disc(corners[i], 2.2F, theme.text);
  }
  for (const Centre& each : marks.centres) {
    if (each.next.empty() || count(marks.centres) > 16 || !presentation.shows("trails")) continue;
    const Colour ink = faded(theme.text, 0.8 * each.opacity);
    paint.dashes(screen(each.at.data()), screen(each.next.data()), ink, 1.2F);
    draw_ghost(paint, screen(each.next.data()), 11, ink);
  }
  for (const Centre& each : marks.centres) centre(each, count(marks.centres));
}

void MarkPainter::handles(const Matrix& places) const {
  for (int i = 0; i < places.rows; ++i)
    draw_diamond(paint, theme, screen(places.row(i)), 8.5F, colour(i));
}

}  // namespace cp::inline ui
