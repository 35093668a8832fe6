#include "ui/draw/svg_painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace cp::inline ui {
namespace {

/// With two decimals at most. `printf` would take most of an export's time.
void put_hundredths(std::string& text, float number) {
  auto left = static_cast<int>(std::min(std::abs(number) * 100.0 + 0.5, 2e9));
  std::array<char, 16> letters{};
  char* const end = letters.data() + letters.size();
  char* first = end;
  const bool negative = number < 0 && left > 0;
  for (int place = -2; place <= 0 || left > 0; ++place, left /= 10) {
    if (place == 0 && first != end) *--first = '.';
    if (place >= 0 || first != end || left % 10 != 0) *--first = static_cast<char>('0' + left % 10);
  }
  if (negative) *--first = '-';
  text.append(first, end - first);
}

}  // namespace

SvgPainter::SvgPainter(Pixel size, Painter& ruler) : size_(size), ruler_(ruler) {
  put("<svg xmlns='http://www.w3.org/2000/svg' width='%' height='%' viewBox='0 0 % %' fill='none' "
      "stroke-linejoin='round' font-family='Pretendard, Inter, Helvetica, Arial, sans-serif'>\n",
      {size.x, size.y, size.x, size.y});
}

void SvgPainter::put(std::string_view pattern, std::initializer_list<float> numbers) {
  const float* next = numbers.begin();
  for (const char c : pattern) {
    if (c != '%') {
      text_ += c;
      continue;
    }
    put_hundredths(text_, *next++);
  }
}

void SvgPainter::put_colour(const std::string& part, Colour colour) {
  text_ += ' ' + part + "='#";
  for (const unsigned shift : {4, 0, 12, 8, 20, 16})
    text_ += "0123456789abcdef"[(colour >> shift) & 15U];
  text_ += '\'';
  if (const Colour alpha = colour >> 24U; alpha < 255)
    put(' ' + part + "-opacity='%'", {alpha / 255.0F});
}

void SvgPainter::put_corners(std::span<const Pixel> corners) {
  put(" points='");
  for (const Pixel corner : corners) put("%,% ", {corner.x, corner.y});
  put("'");
}

void SvgPainter::end_filled(Colour colour) {
  put_colour("fill", colour);
  put("/>\n");
}

void SvgPainter::end_stroked(Colour colour, float width) {
  put_colour("stroke", colour);
  put(" stroke-width='%'/>\n", {width});
}

void SvgPainter::line(std::span<const Pixel> corners, Colour colour, float width, bool closed) {
  put(closed ? "<polygon" : "<polyline");
  put_corners(corners);
  end_stroked(colour, width);
}

void SvgPainter::polygon(std::span<const Pixel> corners, Colour colour, bool smooth) {
  put(smooth ? "<polygon" : "<polygon shape-rendering='crispEdges'");
  put_corners(corners);
  end_filled(colour);
}

void SvgPainter::box(const Box& box, Colour colour, float rounding) {
  if (box.width() <= 0 || box.height() <= 0) return;
  put("<rect x='%' y='%' width='%' height='%' rx='%'",
      {box.left, box.top, box.width(), box.height(), rounding});
  end_filled(colour);
}

void SvgPainter::disc(Pixel centre, float radius, Colour colour) {
  put("<circle cx='%' cy='%' r='%'", {centre.x, centre.y, radius});
  end_filled(colour);
}

void SvgPainter::ring(Pixel centre, float radius, Colour colour, float width) {
  put("<circle cx='%' cy='%' r='%'", {centre.x, centre.y, radius});
  end_stroked(colour, width);
}

void SvgPainter::text(Pixel at, std::string_view text, Colour colour, TextStyle style,
                      float anchor) {
  if (text.empty()) return;
  put("<text x='%' y='%' font-size='%' font-weight='%' xml:space='preserve'",
      {at.x, at.y + 0.35F * style.size, style.size, style.bold ? 600.0F : 400.0F});
  // A reader's font may differ, and the pieces of a sentence must still meet.
  if (anchor == kLeft) put(" textLength='%'", {width(text, style)});
  if (anchor != kLeft) put(anchor == kRight ? " text-anchor='end'" : " text-anchor='middle'");
  put_colour("fill", colour);
  put(">");
  for (const char c : text) {
    if (c == '<' || c == '>' || c == '&') {
      put("&#%;", {static_cast<float>(c)});
    } else {
      // XML has no way to spell most control characters.
      text_ += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  put("</text>\n");
}

void SvgPainter::end_dot(const Dots& dots, Colour colour, Role shape) {
  const float radius = dots.radius;
  const float stroke = std::clamp(radius * 0.38F, 0.9F, 1.7F);
  const float arm = radius * 0.85F;
  if (shape == Role::noise) {
    put("m% %l% %m0 %l% %'", {-arm, -arm, 2 * arm, 2 * arm, -2 * arm, -2 * arm, 2 * arm});
    end_stroked(colour, stroke);
  } else if (shape == Role::unvisited || (shape == Role::core && radius < 2.9F)) {
    put("' r='%'", {shape == Role::core ? radius : radius * 0.75F});
    end_filled(colour);
  } else {
    const bool hollow = shape == Role::border;
    put("' r='%'", {radius + (hollow ? -stroke / 2 : 0.35F)});
    put_colour("fill", hollow ? dots.ground : colour);
    end_stroked(hollow ? colour : dots.ground, hollow ? stroke : 0.7F);
  }
}

void SvgPainter::dots(Dots dots) {
  // All that follows a dot's place is copied from an earlier dot with the same looks.
  struct Ending {
    Colour colour;
    Role shape;
    std::size_t at, size;
  };
  std::array<Ending, 251> endings{};
  text_.reserve(text_.size() + 80 * dots.items.size());
  for (const auto& [at, colour, shape] : dots.items) {
    text_.append(shape == Role::noise ? "<path d='M" : "<circle cx='");
    put_hundredths(text_, at.x);
    text_.append(shape == Role::noise ? " " : "' cy='");
    put_hundredths(text_, at.y);
    Ending& ending = endings[(colour + static_cast<unsigned>(shape)) % endings.size()];
    if (ending.size > 0 && ending.colour == colour && ending.shape == shape) {
      text_.append(text_, ending.at, ending.size);
      continue;
    }
    const std::size_t start = text_.size();
    end_dot(dots, colour, shape);
    ending = {colour, shape, start, text_.size() - start};
  }
}

// It is painted coarsely in white on black, and the strips of one shade make one path.
void SvgPainter::heat_layer(HeatLayer heat_layer) {
  constexpr int kCell = 3;
  const Colour colour = std::exchange(heat_layer.colour, rgb(0xFFFFFF));
  Surface shades;
  shades.reset(static_cast<int>(size_.x) / kCell + 1, static_cast<int>(size_.y) / kCell + 1,
               1.0F / kCell);
  heat_layer.paint(shades, {0, 0, shades.width, shades.height});
  put("<g shape-rendering='crispEdges' transform='scale(%)'", {kCell});
  put_colour("stroke", colour);
  put(">\n");
  struct Shade {
    std::string path;
    int x = 0;
    int y = 0;
  };
  std::map<unsigned, Shade> paths;
  for (int y = 0; y < shades.height; ++y) {
    const auto shade = [&](int x) { return shades.row(y)[x] & 0xFCU; };
    for (int x = 0, end = 0; x < shades.width; x = end) {
      while (end < shades.width && shade(end) == shade(x)) ++end;
      if (shade(x) == 0) continue;
      Shade& own = paths[shade(x)];
      own.path += 'm' + std::to_string(x - own.x) + ' ' + std::to_string(y - own.y) + 'h' +
                  std::to_string(end - x);
      own.x = end;
      own.y = y;
    }
  }
  for (const auto& [shade, own] : paths)
    put("<path d='M0 .5" + own.path + "' opacity='%'/>\n", {static_cast<float>(shade) / 255});
  put("</g>\n");
}

void SvgPainter::push_clip(const Box& box) {
  const auto id = static_cast<float>(++clips_);
  put("<clipPath id='c%'><rect x='%' y='%' width='%' height='%'/></clipPath>\n"
      "<g clip-path='url(#c%)'>\n",
      {id, box.left, box.top, box.width(), box.height(), id});
}

}  // namespace cp::inline ui
