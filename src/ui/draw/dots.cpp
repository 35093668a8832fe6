#include "ui/draw/dots.hpp"

#include <array>

namespace cp::inline ui {
namespace {

/// One pixel of a dot. The weights are out of 256.
struct Speck {
  int x, y;
  /// The share that stays of what was there, and that of the dot's colour.
  std::uint32_t kept, ink;
  /// The ground's part, already weighted: red and blue, then green and alpha.
  std::uint32_t even, odd;
};

/// Two of a colour's four channels, with room to multiply each.
constexpr Colour kEven = 0xFF00FFU;

struct Cover {
  float ground, ink;
};

/// How much of the pixel at (x, y) from a dot's centre is covered. All in device pixels.
Cover cover(Role shape, float x, float y, float radius, float ratio) {
  const auto within = [](float depth) { return std::clamp(depth + 0.5F, 0.0F, 1.0F); };
  const float away = std::hypot(x, y);
  const float stroke = std::clamp(radius * 0.38F, 0.9F, 1.7F * ratio);
  switch (shape) {
    case Role::border:
      return {within(radius - away), within(radius - away) - within(radius - stroke - away)};
    case Role::noise: {
      const float off_diagonal = std::abs(std::abs(x) - std::abs(y)) * 0.7071F;
      return {0, within(stroke * 0.45F - off_diagonal) * within(radius * 1.2F - away)};
    }
    case Role::unvisited:
      return {0, within(radius * 0.75F - away)};
    default:
      return {radius > 2.9F * ratio ? 0.85F * within(radius + 0.7F * ratio - away) : 0,
              within(radius - away)};
  }
}

/// `phase` picks the quarter of a pixel that holds the centre.
std::vector<Speck> sprite(const Dots& dots, Role shape, int phase, int reach, float ratio) {
  std::vector<Speck> specks;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const Cover covered = cover(shape, x + (phase % 2 == 0 ? 0.25F : -0.25F),
                                  y + (phase < 2 ? 0.25F : -0.25F), dots.radius * ratio, ratio);
      if (covered.ground + covered.ink < 0.04F) continue;
      const auto ink = static_cast<std::uint32_t>(covered.ink * 256);
      const auto ground = static_cast<std::uint32_t>(covered.ground * (256 - ink));
      specks.push_back({x, y, 256 - ink - ground, ink, (dots.ground & kEven) * ground,
                        (dots.ground >> 8U & kEven) * ground});
    }
  }
  return specks;
}

}  // namespace

void Dots::paint(Surface& surface, Surface::Clip clip) const {
  const float ratio = surface.ratio;
  const int reach = static_cast<int>(std::ceil((radius * 1.2F + 1) * ratio));
  std::array<std::vector<Speck>, 16> sprites;
  const int width = surface.width;
  Colour* const pixels = surface.pixels.data();
  for (const Dot& dot : items) {
    const int half_x = static_cast<int>(std::floor(dot.at.x * ratio * 2));
    const int half_y = static_cast<int>(std::floor(dot.at.y * ratio * 2));
    const int x = half_x >> 1;
    const int y = half_y >> 1;
    const int phase = (half_x & 1) + 2 * (half_y & 1);
    std::vector<Speck>& specks = sprites[static_cast<int>(dot.shape) * 4 + phase];
    if (specks.empty()) specks = sprite(*this, dot.shape, phase, reach, ratio);
    const bool inside = x - reach >= clip.left && x + reach < clip.right && y - reach >= clip.top &&
                        y + reach < clip.bottom;
    const Colour even = dot.colour & kEven;
    const Colour odd = dot.colour >> 8U & kEven;
    for (const Speck& speck : specks) {
      const int column = x + speck.x;
      const int row = y + speck.y;
      if (!inside &&
          (column < clip.left || column >= clip.right || row < clip.top || row >= clip.bottom))
        continue;
      // Alpha is blended too, so that the surface may be clear.
      Colour& pixel = pixels[row * width + column];
      pixel = (((pixel & kEven) * speck.kept + even * speck.ink + speck.even) >> 8U & kEven) |
              (((pixel >> 8U & kEven) * speck.kept + odd * speck.ink + speck.odd) & ~kEven);
    }
  }
}

}  // namespace cp::inline ui
