#include "ui/theme.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace cp::inline ui {
namespace {

constexpr Theme kLight{
    .panel = rgb(0xf7f8fa),
    .plot = rgb(0xffffff),
    .line = rgb(0xdde1e7),
    .grid = rgb(0xeef0f4),
    .text = rgb(0x1b2330),
    .muted = rgb(0x586274),
    .button = rgb(0xe9ecf1),
    .button_hover = rgb(0xdbe0e8),
    .field = rgb(0xffffff),
    .track = rgb(0xd0d6df),
    .edge = rgb(0x868f9e),
    .accent = rgb(0x2563eb),
    .accent_hover = rgb(0x1d4fd0),
    .on_accent = rgb(0xffffff),
    .accent_soft = rgb(0xdce7fe),
    .link = rgb(0x1d56d8),
    .warning = rgb(0xfff3dc),
    .warning_text = rgb(0x6e4300),
    .unassigned = rgb(0x8a94a3),
    .noise = rgb(0x3d4656),
    .heat = rgb(0x6d5bd0),
    .palette = {rgb(0x0072b2), rgb(0xd08300), rgb(0x009e73), rgb(0xcc79a7), rgb(0xb8400a),
                rgb(0x3d9bd9), rgb(0x4b3aa8), rgb(0x999933), rgb(0x882255), rgb(0x2aa39b)}};

constexpr Theme kDark{
    .panel = rgb(0x1a1f29),
    .plot = rgb(0x11151c),
    .line = rgb(0x303847),
    .grid = rgb(0x1d232e),
    .text = rgb(0xe8ecf2),
    .muted = rgb(0x9ea9ba),
    .button = rgb(0x2b3341),
    .button_hover = rgb(0x343d4d),
    .field = rgb(0x11151c),
    .track = rgb(0x414b5d),
    .edge = rgb(0x626d80),
    .accent = rgb(0x2f6bed),
    .accent_hover = rgb(0x2359d4),
    .on_accent = rgb(0xffffff),
    .accent_soft = rgb(0x22375f),
    .link = rgb(0x8ab2ff),
    .warning = rgb(0x3b2e12),
    .warning_text = rgb(0xffd98a),
    .unassigned = rgb(0x606b7d),
    .noise = rgb(0xc3cad6),
    .heat = rgb(0x8f7df0),
    .palette = {rgb(0x56b4e9), rgb(0xe69f00), rgb(0x2cc296), rgb(0xdb89b8), rgb(0xf0742a),
                rgb(0xf0e442), rgb(0x9d8cf5), rgb(0xa5b84a), rgb(0xf2687f), rgb(0xa8e6e0)}};

}  // namespace

Colour mix(Colour from, Colour to, double share) {
  return blend(from, to, static_cast<std::uint32_t>(std::clamp(share, 0.0, 1.0) * 256));
}

Colour faded(Colour colour, double opacity) {
  return (colour & 0xFFFFFFU) | static_cast<Colour>(std::clamp(opacity, 0.0, 1.0) * (colour >> 24U))
                                    << 24U;
}

Colour Theme::cluster(int number) const {
  if (number < 0) return number == kNoise ? noise : unassigned;
  if (number < kPaletteSize) return palette[number];
  // Steps of the golden angle keep neighbouring numbers far apart in hue.
  const auto hue = static_cast<float>(std::fmod(number * 0.618033988749895, 1.0));
  const auto tier = static_cast<float>(number % 3);
  return ImColor::HSV(hue, 0.75F - 0.12F * tier, (this == &kDark ? 0.82F : 0.66F) + 0.08F * tier);
}

const Theme& theme_for(bool dark) {
  return dark ? kDark : kLight;
}

}  // namespace cp::inline ui
