#include "ui/widgets/ui.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {
namespace {

ImRect rect_of(const Box& box) {
  return {box.left, box.top, box.right, box.bottom};
}

}  // namespace

Touch Ui::touch(const std::string& id, const Box& box) const {
  const ImGuiID key = ImGui::GetID(id.c_str());
  Touch touch{.at = {ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y}};
  if (paper || !ImGui::ItemAdd(rect_of(box), key)) return touch;
  touch.clicked = ImGui::ButtonBehavior(rect_of(box), key, &touch.hovered, &touch.held);
  touch.began = touch.held && ImGui::IsItemActivated();
  return touch;
}

Touch Ui::press(const std::string& id, const Box& box) {
  Touch pressed = touch(id, box);
  if (pressed.hovered) cursor = "pointer";
  pressed.clicked = pressed.clicked || mirror.take(id);
  return pressed;
}

void Ui::write(const Box& box, const std::string& text, Colour colour, TextStyle style,
               float anchor) const {
  paint.text({box.left + anchor * box.width(), box.centre().y},
             fitted(paint, text, style, box.width()), colour, style, anchor);
}

void Ui::progress(Box bar, double share) const {
  paint.box(bar, theme.track, 2);
  paint.box(bar.cut_left(static_cast<float>(share) * bar.width()), theme.accent, 2);
}

void Ui::expose(Mirror::Node node) const {
  ImGuiWindow* window = ImGui::GetCurrentWindow();
  if (mirror.focus == node.id && node.kind != "dialog") {
    if (mirror.focus_moved) ImGui::ScrollToRect(window, rect_of(node.box.inset(0, -24)));
    const float grow = node.kind == "plot" ? -2 : 2;
    const ImRect ring = rect_of(node.box.inset(-grow, -grow));
    // A field's real input shows its own ring.
    if (node.kind != "field") window->DrawList->AddRect(ring.Min, ring.Max, theme.link, 7, 0, 2);
  }
  ImRect visible = rect_of(node.box);
  visible.ClipWithFull(window->ClipRect);
  node.box = {visible.Min.x, visible.Min.y, visible.Max.x, visible.Max.y};
  mirror.add(std::move(node));
}

}  // namespace cp::inline ui
