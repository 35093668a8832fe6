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
                rgb(0xf0e442), rgb(0x9d8cf5), rgb(0xa5b84a), rgb(0xf2687f), rgb(0xa8e6e0)},
    .dark = true};

bool is_opaque(Colour colour) {
  return colour >> 24U == 0xFF;
}

/// As WCAG 2 defines it, from 1 to 21.
double contrast(Colour first, Colour second) {
  const auto luminance = [](Colour colour) {
    const auto linear = [colour](unsigned shift) {
      const double level = ((colour >> shift) & 0xFFU) / 255.0;
      return level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(0) + 0.7152 * linear(8) + 0.0722 * linear(16) + 0.05;
  };
  const double ratio = luminance(first) / luminance(second);
  return std::max(ratio, 1 / ratio);
}

bool needs_light_text(Colour ground) {
  return contrast(ground, kDark.text) > contrast(ground, kLight.text);
}

/// `ink`, moved towards the text's colour until it can be read on a panel.
Colour legible(Colour ink, const Theme& theme) {
  for (int tenths = 0; tenths < 10; ++tenths) {
    const Colour mixed = mix(ink, theme.text, tenths / 10.0);
    if (contrast(mixed, theme.panel) >= 4.5) return mixed;
  }
  return theme.text;
}

void set_background(Theme& theme, Colour ground) {
  const auto shade = [&](double share) { return mix(ground, theme.text, share); };
  theme.plot = theme.field = ground;
  theme.panel = shade(0.04);
  theme.grid = shade(0.07);
  theme.button = shade(0.11);
  theme.line = theme.button_hover = shade(0.16);
  theme.track = shade(0.22);
  theme.edge = shade(0.52);
  theme.muted = legible(shade(0.7), theme);
  theme.link = legible(theme.link, theme);
}

void set_accent(Theme& theme, Colour accent) {
  theme.accent = accent;
  theme.accent_hover = mix(accent, rgb(0), 0.14);
  theme.on_accent = needs_light_text(accent) ? kLight.on_accent : kDark.plot;
  theme.accent_soft = mix(theme.panel, accent, 0.2);
  theme.link = legible(accent, theme);
}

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
  return ImColor::HSV(hue, 0.75F - 0.12F * tier, (dark ? 0.82F : 0.66F) + 0.08F * tier);
}

bool PageColours::are_dark(bool otherwise) const {
  return is_opaque(background) ? needs_light_text(background) : otherwise;
}

Theme theme_for(bool dark, const PageColours& page) {
  Theme theme = dark ? kDark : kLight;
  if (page.are_dark(!dark) == dark) set_background(theme, page.background);
  if (is_opaque(page.accent)) set_accent(theme, page.accent);
  for (std::size_t i = 0; i < std::min(page.palette.size(), theme.palette.size()); ++i) {
    if (is_opaque(page.palette[i])) theme.palette[i] = page.palette[i];
  }
  return theme;
}

}  // namespace cp::inline ui
