#include "ui/widgets/dialog.hpp"

#include <imgui.h>

#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {

void Dialog::draw(Ui& ui, const std::string& title, float width,
                  const std::function<void(Stack&)>& fill) {
  constexpr float kMargin = 10;
  constexpr float kPad = 18;
  constexpr TextStyle kTitle{16, true};
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const Box screen{0, 0, size.x, size.y};
  const float head = ui.row + 22;
  // It grows downwards only, so that its buttons stay under the hand when more content arrives.
  Box card = screen.inset(std::max(kMargin, std::round((size.x - width) / 2)), kMargin);
  if (size.x > width && size.y >= 700) card.top = 56;
  card.bottom = std::min(card.bottom, std::ceil(card.top + head + content_height + kPad));
  ImGui::SetNextWindowPos({});
  ImGui::SetNextWindowSize(size);
  ImGui::Begin("dialog", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollWithMouse);
  ui.scrollers.clear();
  ui.grip = {};
  ui.expose({.id = "dialog", .kind = "dialog", .label = title, .box = screen});
  ui.paint.box(screen, faded(rgb(0x0B1018), 0.5), 0);
  ui.paint.card(card, ui.theme.panel, ui.theme.track, 12);

  Box body = card.inset(1, 0);
  Box row = body.cut_top(head).inset(kPad - 6, 11);
  const Button close = close_button(ui, "dialog.close", "dialog.close");
  bool closing = close.at_right(ui, row);
  ui.paint.text({row.left + 6, row.centre().y}, fitted(ui.paint, title, kTitle, row.width()),
                ui.theme.text, kTitle, kLeft);
  {
    body.cut_bottom(kPad / 2);
    Stack column(ui, id, body, {kPad, 0});
    const float top = column.take(0).top;
    fill(column);
    content_height = column.take(0).top - top;
  }
  ui.touch("card", card);
  closing = ui.touch("outside", screen).clicked || closing;
  ImGui::End();
  if (closing) id.clear();
}

void code_box(Ui& ui, const std::string& id, const std::string& label, const Box& box,
              const std::string& text, bool wrap) {
  ui.paint.card(box, ui.theme.field, ui.theme.track, 6);
  // The element lies above the canvas, and would hide a menu.
  const bool covered = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  ui.expose({.id = id,
             .kind = "code",
             .label = label,
             .box = box,
             .value = text,
             .on = wrap,
             .disabled = covered});
}

}  // namespace cp::inline ui
