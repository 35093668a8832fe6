#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "app/view/colours.hpp"

namespace cp::inline ui {

/// Red in the lowest byte and alpha in the highest, as both ImGui and a canvas have it.
using Colour = std::uint32_t;

constexpr Colour rgb(std::uint32_t hex) {
  return 0xFF000000U | (hex >> 16U) | (hex & 0xFF00U) | ((hex & 0xFFU) << 16U);
}

/// `weight`, from 0 to 256, is the share of `to`. The result is opaque.
inline Colour blend(Colour from, Colour to, std::uint32_t weight) {
  const Colour outer = (from & 0xFF00FFU) * (256 - weight) + (to & 0xFF00FFU) * weight;
  const Colour green = (from & 0xFF00U) * (256 - weight) + (to & 0xFF00U) * weight;
  return 0xFF000000U | ((outer >> 8U) & 0xFF00FFU) | ((green >> 8U) & 0xFF00U);
}

Colour mix(Colour from, Colour to, double share);
Colour faded(Colour colour, double opacity);

struct Theme {
  Colour panel, plot, line, grid, text, muted;
  Colour button, button_hover, field, track, edge;
  Colour accent, accent_hover, on_accent, accent_soft, link;
  Colour warning, warning_text;
  Colour unassigned, noise, heat;
  /// Okabe and Ito's colour-blind-safe colours, then some of Paul Tol's, darkened where they would
  /// have a contrast below 3:1.
  std::array<Colour, kPaletteSize> palette;
  bool dark = false;

  bool operator==(const Theme&) const = default;
  /// For a colour number (app/view/colours.hpp), `kNoise` or `kUnassigned`.
  Colour cluster(int number) const;
};

/// What the page's CSS asks for. A colour that is not opaque counts as not given.
struct PageColours {
  Colour accent = 0;
  Colour background = 0;
  std::vector<Colour> palette;

  /// Whether dark or light suits the background, or else `otherwise`.
  bool are_dark(bool otherwise) const;
};

/// The page's background is used only with the theme whose text can be read on it.
Theme theme_for(bool dark, const PageColours& page);

}  // namespace cp::inline ui
