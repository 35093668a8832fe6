#include "ui/draw/raster.hpp"

#include <imgui.h>

#include <array>

namespace cp::inline ui {
namespace {

using Clip = Surface::Clip;

/// The first pixel whose centre is at or after `at`, so that abutting shapes share no pixel.
int first_pixel(float at, int least, int most) {
  return static_cast<int>(
      std::clamp(std::ceil(at - 0.5F), static_cast<float>(least), static_cast<float>(most)));
}

void fill_span(Colour* pixels, int begin, int end, Colour colour) {
  const std::uint32_t weight = weight_of(colour >> 24U);
  if (weight == 256) return std::fill(pixels + begin, pixels + std::max(begin, end), colour);
  for (int x = begin; x < end; ++x) pixels[x] = blend(pixels[x], colour, weight);
}

struct Corner {
  float x, y, alpha;
};

// ImGui varies only alpha across a triangle, for its anti-aliased fringes.
void fill_triangle(Surface& surface, Clip clip, std::array<Corner, 3> corners, Colour colour) {
  auto& [a, b, c] = corners;
  if (b.y < a.y) std::swap(a, b);
  if (c.y < b.y) std::swap(b, c);
  if (b.y < a.y) std::swap(a, b);
  const float area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
  if (!(std::abs(area) > 1e-6F)) return;
  const bool flat = a.alpha == b.alpha && b.alpha == c.alpha;
  const float per_x =
      ((b.alpha - a.alpha) * (c.y - a.y) - (c.alpha - a.alpha) * (b.y - a.y)) / area;
  const float per_y =
      ((c.alpha - a.alpha) * (b.x - a.x) - (b.alpha - a.alpha) * (c.x - a.x)) / area;
  const auto edge = [](Corner from, Corner to, float y) {
    return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
  };

  const int bottom = first_pixel(c.y, clip.top, clip.bottom);
  for (int row = first_pixel(a.y, clip.top, clip.bottom); row < bottom; ++row) {
    const float y = row + 0.5F;
    const float along_long = edge(a, c, y);
    const float along_short = y < b.y ? edge(a, b, y) : edge(b, c, y);
    const int begin = first_pixel(std::min(along_long, along_short), clip.left, clip.right);
    const int end = first_pixel(std::max(along_long, along_short), clip.left, clip.right);
    Colour* pixels = surface.row(row);
    if (flat) {
      fill_span(pixels, begin, end, colour);
      continue;
    }
    float alpha = a.alpha + per_x * (begin + 0.5F - a.x) + per_y * (y - a.y);
    for (int x = begin; x < end; ++x, alpha += per_x) {
      pixels[x] = blend(pixels[x], colour,
                        weight_of(static_cast<std::uint32_t>(std::clamp(alpha, 0.0F, 255.0F))));
    }
  }
}

// A glyph's rows land on whole pixels, so text is sharp at any pixel ratio. Across, the atlas is
// oversampled, and is read between its texels so that letters keep their spacing.
void draw_glyph(Surface& surface, Clip clip, const ImDrawVert& from, const ImDrawVert& to,
                const ImTextureData& atlas) {
  const float left = from.pos.x * surface.ratio;
  const float right = to.pos.x * surface.ratio;
  const int top = static_cast<int>(std::floor(from.pos.y * surface.ratio + 0.49F));
  const int first_row = static_cast<int>(std::lround(from.uv.y * atlas.Height));
  const int rows = static_cast<int>(std::lround(to.uv.y * atlas.Height)) - first_row;
  const float low = from.uv.x * atlas.Width;
  const float high = to.uv.x * atlas.Width;
  const float per_pixel = (high - low) / (right - left);
  const int begin = first_pixel(left, clip.left, clip.right);
  const int end = first_pixel(right, clip.left, clip.right);
  const float opacity = static_cast<float>(from.col >> 24U) / 255 / 255;

  for (int y = std::max(top, clip.top); y < std::min(top + rows, clip.bottom); ++y) {
    const unsigned char* texels = atlas.Pixels + (first_row + y - top) * atlas.Width;
    Colour* pixels = surface.row(y);
    for (int x = begin; x < end; ++x) {
      const float at =
          std::clamp(low + (x + 0.5F - left) * per_pixel - 0.5F, 0.0F, atlas.Width - 2.0F);
      const int texel = static_cast<int>(at);
      const float cover =
          (texels[texel] + (texels[texel + 1] - texels[texel]) * (at - texel)) * opacity;
      // Thin strokes look washed out when blended linearly.
      pixels[x] = blend(pixels[x], from.col,
                        static_cast<std::uint32_t>(256 * cover * (1.3F - 0.3F * cover)));
    }
  }
}

void draw_command(const ImDrawList& list, const ImDrawCmd& command, Surface& surface) {
  const ImVec4 box = command.ClipRect;
  const Clip clip = surface.clip({box.x, box.y, box.z, box.w});
  if (command.UserCallback != nullptr)
    return static_cast<const Layer*>(command.UserCallbackData)->paint(surface, clip);
  const ImDrawIdx* index = list.IdxBuffer.Data + command.IdxOffset;
  for (const ImDrawIdx* end = index + command.ElemCount; index < end; index += 3) {
    const ImDrawVert& a = list.VtxBuffer[index[0]];
    const ImDrawVert& b = list.VtxBuffer[index[1]];
    const ImDrawVert& c = list.VtxBuffer[index[2]];
    if (a.uv.x != c.uv.x) {
      draw_glyph(surface, clip, a, c, *command.TexRef._TexData);
      index += 3;  // The other half of its rectangle.
      continue;
    }
    const auto corner = [&](const ImDrawVert& vertex) {
      return Corner{vertex.pos.x * surface.ratio, vertex.pos.y * surface.ratio,
                    static_cast<float>(vertex.col >> 24U)};
    };
    fill_triangle(surface, clip, {corner(a), corner(b), corner(c)}, a.col);
  }
}

}  // namespace

void rasterise(const ImDrawData& data, Surface& surface) {
  // The atlas is read where it lies, so there is nothing to upload.
  for (ImTextureData* texture : *data.Textures) {
    if (texture->Status == ImTextureStatus_WantDestroy) {
      texture->SetTexID(ImTextureID_Invalid);
      texture->SetStatus(ImTextureStatus_Destroyed);
    } else if (texture->Status != ImTextureStatus_Destroyed) {
      texture->SetTexID(1);
      texture->SetStatus(ImTextureStatus_OK);
    }
  }
  for (const ImDrawList* list : data.CmdLists) rasterise(*list, surface);
}

void rasterise(const ImDrawList& list, Surface& surface) {
  for (const ImDrawCmd& command : list.CmdBuffer) draw_command(list, command, surface);
}

}  // namespace cp::inline ui
