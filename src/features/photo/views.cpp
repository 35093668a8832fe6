#include "features/photo/views.hpp"

#include <imgui.h>

#include <array>

#include "ui/draw/bitmap.hpp"

namespace cp::inline features {
namespace {

constexpr Colour kOpaque = rgb(0);
constexpr int kMostDots = 4000;

std::string hex_of(Colour colour) {
  std::string text = "#";
  for (const unsigned shift : {4U, 0U, 12U, 8U, 20U, 16U})
    text += "0123456789ABCDEF"[(colour >> shift) & 0xFU];
  return text;
}

int used_colours(const Repainted& result) {
  const std::vector<int>& counts = result.counts.integers();
  return count(counts) - static_cast<int>(std::ranges::count(counts, 0));
}

}  // namespace

void draw_photo_pair(Ui& ui, const Strip& strip, const Repainted& result, Box box) {
  constexpr float kTitle = 22;
  constexpr float kBetween = 12;

  const auto aspect = static_cast<float>(1.0 * strip.width / strip.height);
  const float beside = std::min((box.width() - kBetween) / 2, (box.height() - kTitle) * aspect);
  const float above = std::min(box.width(), (box.height() / 2 - kTitle - 2) * aspect);
  const float across = std::max(1.0F, std::floor(std::max(beside, above)));
  const float down = std::max(1.0F, std::floor(across / aspect));
  const Pixel shift = beside >= above ? Pixel{across + kBetween, 0} : Pixel{0, down + kTitle + 4};
  Pixel at{std::round(box.centre().x - (across + shift.x) / 2),
           std::round(box.centre().y - (down + shift.y - kTitle) / 2)};
  const Value& original = strip.pixels;
  for (const Value* shown : {&original, &result.pixels}) {
    // The result of the last picture may still be there.
    if (shown->shape() != original.shape()) return;
    const std::string id = shown == &original ? "photo.original" : "photo.result";
    const int colours = shown == &original ? -1 : used_colours(result);
    const Message title{colours == 0 ? "photo.blank" : id, {{"colours", colours}}};
    const std::string label = ui.texts.plain(title);
    auto bitmap = std::make_unique<Bitmap>();
    bitmap->pixels = *shown;
    bitmap->width = strip.width;
    bitmap->box = {at.x, at.y, at.x + across, at.y + down};
    ui.paint.text({at.x, at.y - kTitle / 2}, label, ui.theme.muted, kSmall, kLeft);
    ui.expose({.id = id, .kind = "image", .label = label, .box = bitmap->box});
    ui.paint.add(std::move(bitmap));
    at = {at.x + shift.x, at.y + shift.y};
  }
}

void draw_palette(Ui& ui, const Repainted& result, const Box& box) {
  ui.paint.box(box.inset(-1, -1), ui.theme.line, 0);
  if (result.palette.is_none()) return;
  const std::vector<int>& counts = result.counts.integers();
  double total = 0;
  for (const int pixels : counts) total += pixels;
  std::string spoken = ui.texts["photo.palette"];
  double before = 0;
  for (int c = 0; c < count(counts); ++c) {
    if (counts[c] == 0) continue;
    const auto edge = [&] { return std::round(box.left + box.width() * before / total); };
    Box own = box;
    own.left = static_cast<float>(edge());
    before += counts[c];
    own.right = static_cast<float>(edge());
    const Colour colour = kOpaque | static_cast<Colour>(result.palette.integers()[c]);
    const std::string hex = hex_of(colour);
    const std::string label = ui.texts.plain(
        {"photo.swatch", {{"hex", hex}, {"percent", std::round(1000.0 * counts[c] / total) / 10}}});
    ui.paint.box(own, colour, 0);
    if (own.width() > 60)
      ui.paint.text(own.centre(), hex, rgb((colour & 0xFF00U) > 0x8000 ? 0 : 0xffffff), kTiny,
                    kMiddle);
    if (ui.touch("swatch" + std::to_string(c), own).hovered) ui.tip = label;
    spoken += "; " + label;
  }
  ui.expose({.id = "photo.palette", .kind = "image", .label = spoken, .box = box});
}

void draw_colour_cube(Ui& ui, Studio& studio, const Table& sample, const Repainted& result,
                      const Box& box) {
  const Touch touch = ui.touch("photo.cube", box);
  const std::string label = ui.texts["photo.cube"];
  if (touch.hovered) ui.cursor = "grab", ui.tip = label;
  if (touch.held && !touch.began) {
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    studio.yaw += moved.x / 90;
    studio.pitch = std::clamp(studio.pitch + moved.y / 90, -1.5F, 1.5F);
  }
  ui.expose({.id = "photo.cube", .kind = "image", .label = label, .box = box});

  const Pixel yaw{std::cos(studio.yaw), std::sin(studio.yaw)};
  const Pixel pitch{std::cos(studio.pitch), std::sin(studio.pitch)};
  const float scale = std::min(box.width(), box.height()) / 430;
  const auto place = [&](Colour colour) {
    const auto level = [&](unsigned shift) { return ((colour >> shift) & 0xFFU) - 127.5F; };
    const float depth = level(0) * yaw.y + level(16) * yaw.x;
    return Pixel{box.centre().x + scale * (level(0) * yaw.x - level(16) * yaw.y),
                 box.centre().y - scale * (level(8) * pitch.x + depth * pitch.y)};
  };
  constexpr std::array<Colour, 3> kChannels{0xFF, 0xFF00, 0xFF0000};
  for (unsigned corner = 0; corner < 8; ++corner) {
    Colour from = 0;
    for (unsigned j = 0; j < 3; ++j) from |= ((corner >> j) & 1U) * kChannels[j];
    for (int j = 0; j < 3; ++j) {
      if ((from & kChannels[j]) != 0) continue;
      const Pixel end = place(from | kChannels[j]);
      const Colour ink = mix(ui.theme.muted, kOpaque | kChannels[j], 0.45);
      ui.paint.segment(place(from), end, from == 0 ? ink : ui.theme.track, from == 0 ? 1.5F : 1);
      if (from == 0)
        ui.paint.text({end.x + (end.x < box.centre().x ? -9 : 9), end.y}, std::string(1, "RGB"[j]),
                      ui.theme.muted, kTiny, kMiddle);
    }
  }

  Dots dots;
  dots.radius = 1.4F;
  for (int row = 0; row < sample.rows(); row += 1 + sample.rows() / kMostDots) {
    Colour colour = kOpaque;
    for (int j = 0; j < 3; ++j) colour += static_cast<Colour>((*sample.X)(row, j)) << (8U * j);
    dots.items.push_back({place(colour), colour});
  }
  ui.paint.dots(std::move(dots));
  if (result.palette.is_none()) return;
  const std::vector<int>& palette = result.palette.integers();
  const float radius = count(palette) > 16 ? 3.5F : 5.5F;
  for (const int entry : palette) {
    const Colour colour = kOpaque | static_cast<Colour>(entry);
    ui.paint.disc(place(colour), radius + 2.2F, ui.theme.text);
    ui.paint.disc(place(colour), radius + 1.1F, ui.theme.plot);
    ui.paint.disc(place(colour), radius, colour);
  }
}

}  // namespace cp::inline features
