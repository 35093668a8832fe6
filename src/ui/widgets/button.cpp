#include "ui/widgets/button.hpp"

#include <array>
#include <numbers>

#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {
namespace {

constexpr float kIconRoom = 17;

}  // namespace

void draw_icon(Painter& paint, Icon icon, Pixel centre, Colour colour) {
  const float flip = icon == Icon::redo ? -1 : 1;
  const auto at = [&](float x, float y) { return Pixel{centre.x + flip * x, centre.y + y}; };
  const auto triangle = [&](float left, float right) {
    paint.polygon(std::array{at(left, -5), at(right, 0), at(left, 5)}, colour, true);
  };
  const auto bar = [&](float x, float width) { paint.segment(at(x, -5), at(x, 5), colour, width); };
  const auto stroke = [&](std::initializer_list<Pixel> corners) {
    paint.line(corners, colour, 1.6F, false);
  };
  const auto half_circle = [&](float x, float y, float radius) {
    std::vector<Pixel> arc;
    for (int i = 0; i <= 12; ++i) {
      const float angle = std::numbers::pi_v<float> * i / 12;
      arc.push_back(at(x + radius * std::sin(angle), y - radius * std::cos(angle)));
    }
    return arc;
  };
  switch (icon) {
    case Icon::play:
      return triangle(-4, 5);
    case Icon::pause:
      bar(-2.5F, 3);
      return bar(2.5F, 3);
    case Icon::back:

      return stroke({at(2.5F, -5), at(-2.5F, 0), at(2.5F, 5)});
    case Icon::undo:
    case Icon::redo:
      stroke({at(-2.5F, -6), at(-6, -2.5F), at(-2.5F, 1)});
      stroke({at(-6, -2.5F), at(2, -2.5F)});
      paint.line(half_circle(2, 1.5F, 4), colour, 1.6F, false);
      return stroke({at(2, 5.5F), at(-2, 5.5F)});
    case Icon::fit:
      for (const float x : {-1.0F, 1.0F}) {
        for (const float y : {-1.0F, 1.0F})
          stroke({at(6 * x, 2 * y), at(6 * x, 6 * y), at(2 * x, 6 * y)});
      }
      return;
    case Icon::theme:
      paint.ring(centre, 6, colour, 1.5F);
      return paint.polygon(half_circle(0, 0, 6), colour, true);
    case Icon::close:
      stroke({at(-4, -4), at(4, 4)});
      return stroke({at(-4, 4), at(4, -4)});
    case Icon::open:
      return stroke({at(-4, -2), at(0, 2), at(4, -2)});
    case Icon::folded:
      return stroke({at(-2, -4), at(2, 0), at(-2, 4)});
    case Icon::plus:
      stroke({at(-6, 0), at(6, 0)});
      return stroke({at(0, -6), at(0, 6)});
    case Icon::rows:
      for (const float y : {-4.0F, 0.0F, 4.0F}) {
        stroke({at(-6, y), at(-3.5F, y)});
        stroke({at(-1.5F, y), at(6, y)});
      }
      return;
    case Icon::more:
      for (const float x : {-5.0F, 0.0F, 5.0F}) paint.disc(at(x, 0), 1.5F, colour);
      return;
    case Icon::none:
      return;
  }
}

float Button::width(const Ui& ui) const {
  if (icon_only) return ui.row + 2;
  return std::ceil(ui.paint.width(label, kBody) + 22 + (icon == Icon::none ? 0 : kIconRoom - 2));
}

bool Button::draw(Ui& ui, const Box& box) const {
  if (ui.paper) return false;
  const Theme& theme = ui.theme;
  const Touch touch = ui.touch(id, box);
  const bool hot = enabled && touch.hovered;
  const bool lit = enabled && (look == Look::primary || on.value_or(false));
  const Colour resting = look == Look::quiet ? 0 : theme.button;
  ui.paint.box(
      box, lit ? (hot ? theme.accent_hover : theme.accent) : (hot ? theme.button_hover : resting),
      6);

  const Colour ink =
      lit ? theme.on_accent
          : faded(look == Look::quiet ? theme.muted : theme.text, enabled ? 1 : 0.35);
  Pixel centre = box.centre();
  if (icon_only) {
    draw_icon(ui.paint, icon, centre, ink);
  } else {
    const float room = icon == Icon::none ? 0 : kIconRoom;
    const std::string text = fitted(ui.paint, label, kBody, box.width() - room - 4);
    centre.x -= (ui.paint.width(text, kBody) + room) / 2;
    draw_icon(ui.paint, icon, {centre.x + 5, centre.y}, ink);
    ui.paint.text({centre.x + room, centre.y}, text, ink, kBody, kLeft);
  }
  if (hot) {
    ui.cursor = "pointer";
    ui.tip = tip.empty() && icon_only ? label : tip;
  }
  ui.expose({.id = id,
             .kind = on ? "toggle" : "button",
             .label = spoken.empty() ? label : spoken,
             .box = box,
             .on = on.value_or(false),
             .disabled = !enabled});
  return enabled && (touch.clicked || ui.mirror.take(id));
}

bool Button::at_left(Ui& ui, Box& row) const {
  const Box box = row.cut_left(width(ui));
  row.cut_left(kGap);
  return draw(ui, box);
}

bool Button::at_right(Ui& ui, Box& row) const {
  const Box box = row.cut_right(width(ui));
  row.cut_right(kGap);
  return draw(ui, box);
}

Button close_button(const Ui& ui, std::string id, const char* key) {
  return {.id = std::move(id),
          .label = ui.texts[key],
          .icon = Icon::close,
          .icon_only = true,
          .look = Button::Look::quiet};
}

bool draw_link(Ui& ui, const std::string& id, const Box& box) {
  const Touch touch = ui.press(id, box);
  ui.write(box, ui.texts[id] + " →", touch.hovered ? ui.theme.text : ui.theme.link, {13});
  ui.expose({.id = id, .kind = "button", .label = ui.texts[id], .box = box});
  return touch.clicked;
}

}  // namespace cp::inline ui
