#include "app/view/camera.hpp"

#include <algorithm>
#include <cmath>

#include "core/rounding.hpp"
#include "texts/numbers.hpp"

namespace cp::inline app {
namespace {

constexpr float kMargin = 22;
constexpr float kAir = 1.06F;

/// Along a side of this length. A low plot keeps half of it for the points.
float margin_of(float side) {
  return std::min(kMargin, side / 4);
}

/// `x` to the nearest multiple of 10^exponent, as the very number that its decimals spell.
double round_to_power(double x, int exponent) {
  const double unit = std::pow(10.0, exponent);
  const double units = std::round(x / unit);
  return units == 0 ? 0 : round_to_digits(units * unit, 15);
}

}  // namespace

void Camera::rescale() {
  // Closer than this, neighbouring pixels would be the same number.
  const double least = std::max(1e-11 * std::max(std::abs(centre_.x), std::abs(centre_.y)), 1e-90);
  reach_ = {std::clamp(reach_.x, least, 1e101), std::clamp(reach_.y, least, 1e101)};
  scale_ = std::min(std::max(box_.width() - 2.0 * margin_of(box_.width()), 1.0) / reach_.x,
                    std::max(box_.height() - 2.0 * margin_of(box_.height()), 1.0) / reach_.y);
}

void Camera::resize(const Box& box) {
  box_ = box;
  rescale();
}

void Camera::fit(Place low, Place high) {
  centre_ = {(low.x + high.x) / 2, (low.y + high.y) / 2};
  const double longest = std::max(high.x - low.x, high.y - low.y);
  const double least = longest > 0 ? longest / 100 : 10;
  reach_ = {kAir * std::max(high.x - low.x, least), kAir * std::max(high.y - low.y, least)};
  rescale();
}

void Camera::fit(const Table& table, Axes axes) {
  if (table.rows() == 0) return fit({0, 0}, {10, 10});
  const auto corner = [&](const Point& at) {
    return Place{at[axes.x], count(at) > 1 ? at[axes.y] : 0};
  };
  fit(corner(table.bounds.low), corner(table.bounds.high));
}

Box Camera::fitted_box() const {
  const Box inner = box_.inset(margin_of(box_.width()), margin_of(box_.height()));
  const float air = (1 - 1 / kAir) / 2;
  return inner.inset(air * inner.width(), air * inner.height());
}

void Camera::pan(Pixel by) {
  centre_ = {centre_.x - by.x / scale_, centre_.y + by.y / scale_};
}

void Camera::zoom(double factor, Pixel about) {
  const Place fixed = to_data(about);
  reach_ = {reach_.x / factor, reach_.y / factor};
  rescale();
  const Place moved = to_data(about);
  centre_ = {centre_.x + fixed.x - moved.x, centre_.y + fixed.y - moved.y};
}

Pixel Camera::to_screen(Place place) const {
  // Far enough to be off any screen, and near enough for a float.
  constexpr double kFar = 1e7;
  const Pixel middle = box_.centre();
  return {static_cast<float>(middle.x + std::clamp((place.x - centre_.x) * scale_, -kFar, kFar)),
          static_cast<float>(middle.y - std::clamp((place.y - centre_.y) * scale_, -kFar, kFar))};
}

Place Camera::to_data(Pixel pixel) const {
  const Pixel middle = box_.centre();
  return {centre_.x + (pixel.x - middle.x) / scale_, centre_.y - (pixel.y - middle.y) / scale_};
}

Place Camera::snap(Pixel pixel) const {
  const int exponent = static_cast<int>(std::floor(-std::log10(scale_)));
  const Place place = to_data(pixel);
  return {round_to_power(place.x, exponent), round_to_power(place.y, exponent)};
}

std::vector<Tick> ticks(double low, double high, double least_gap) {
  std::vector<Tick> found;
  if (!(least_gap > 0) || !std::isfinite(high - low)) return found;
  const int exponent = static_cast<int>(std::floor(std::log10(least_gap)));
  const double unit = std::pow(10.0, exponent);
  double gap = 10 * unit;
  for (const double multiple : {5.0, 2.0, 1.0})
    gap = multiple * unit >= least_gap ? multiple * unit : gap;
  constexpr int kMostTicks = 200;
  for (int i = 0; i < kMostTicks; ++i) {
    const double at = round_to_power((std::ceil(low / gap) + i) * gap, exponent);
    if (at > high) break;
    found.push_back({at, exact_number(at)});
  }
  return found;
}

}  // namespace cp::inline app
