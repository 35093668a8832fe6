#include "ui/plot/cloud.hpp"

#include <algorithm>
#include <cmath>

#include "core/clock.hpp"

namespace cp::inline ui {

struct Cloud::Stint final : Layer {
  Cloud& cloud;
  Swarm wanted;
  double milliseconds;

  Stint(Cloud& cloud, Swarm wanted, double milliseconds)
      : cloud(cloud), wanted(std::move(wanted)), milliseconds(milliseconds) {}
  void paint(Surface& surface, Surface::Clip clip) const override {
    cloud.paint(wanted, milliseconds, surface, clip);
  }
};

std::unique_ptr<Layer> Cloud::layer(Swarm wanted, double milliseconds) {
  return std::make_unique<Stint>(*this, std::move(wanted), milliseconds);
}

void Cloud::clear() {
  for (Canvas* canvas : {&shown_, &next_}) *canvas = {};
}

void Cloud::Canvas::begin(const Swarm& wanted, const Surface& on) {
  const auto device = [&](float at) { return static_cast<int>(std::lround(at * on.ratio)); };
  const Box& box = wanted.box;
  swarm = wanted;
  area = {device(box.left), device(box.top), device(box.right), device(box.bottom)};
  surface.reset(std::max(area.right - area.left, 0), std::max(area.bottom - area.top, 0), on.ratio);
  std::ranges::fill(surface.pixels, 0);
  stamped = 0;
}

void Cloud::Canvas::stamp_some() {
  constexpr int kBatch = 16'384;
  const Pixel corner{area.left / surface.ratio, area.top / surface.ratio};
  const Box reach = swarm.reach();
  const Looks& looks = *swarm.looks;
  Dots dots;
  dots.radius = swarm.radius;
  dots.ground = swarm.ground;
  dots.items.reserve(kBatch);
  for (const int end = std::min(stamped + kBatch, swarm.size()); stamped < end; ++stamped) {
    const int row = swarm.row(stamped);
    if (const Pixel at = swarm.space.at(row); reach.holds(at))
      dots.items.push_back(
          {{at.x - corner.x, at.y - corner.y}, looks.colours[row], looks.shapes[row]});
  }
  dots.paint(surface, {0, 0, surface.width, surface.height});
}

void Cloud::Canvas::lay(Surface& on, Surface::Clip clip, const Camera& camera) const {
  // Where a pixel's ground was when the canvas was begun.
  const auto source = [&](int x, int y) {
    const Pixel at = swarm.space.camera.to_screen(
        camera.to_data({(x + 0.5F) / on.ratio, (y + 0.5F) / on.ratio}));
    return std::pair{static_cast<int>(std::floor(at.x * surface.ratio)) - area.left,
                     static_cast<int>(std::floor(at.y * surface.ratio)) - area.top};
  };
  std::vector<int> columns;
  for (int x = clip.left; x < clip.right; ++x) columns.push_back(source(x, 0).first);
  for (int y = clip.top; y < clip.bottom; ++y) {
    const int row = source(0, y).second;
    if (row < 0 || row >= surface.height) continue;
    const Colour* from = surface.pixels.data() + row * surface.width;
    Colour* to = on.row(y) + clip.left;
    for (const int column : columns) {
      const Colour ink = column >= 0 && column < surface.width ? from[column] : 0;
      if (ink != 0) *to = (blend(*to, 0, weight_of(ink >> 24U)) + ink) | 0xFF000000U;
      ++to;
    }
  }
}

void Cloud::paint(const Swarm& wanted, double milliseconds, Surface& surface, Surface::Clip clip) {
  // A canvas that was begun is finished even if it is out of date, or a drag would never show one.
  const double until = now_ms() + milliseconds;
  while (!shown_.shows(wanted, surface)) {
    if (!next_.swarm.looks) next_.begin(wanted, surface);
    next_.stamp_some();
    if (next_.complete()) {
      std::swap(shown_, next_);
      next_.swarm = {};
    }
    if (now_ms() > until) break;
  }
  if (shown_.shows(wanted, surface)) {
    next_.swarm = {};
  } else {
    surface.unfinished = true;
  }
  (shown_.complete() ? shown_ : next_).lay(surface, clip, wanted.space.camera);
}

}  // namespace cp::inline ui
