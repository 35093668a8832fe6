#include "ui/widgets/stack.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <cmath>

#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {
namespace {

// A finger that first moves up or down takes the press away from whatever it is on, and scrolls.
void scroll_by_finger() {
  const ImGuiIO& io = ImGui::GetIO();
  ImGuiWindow* window = ImGui::GetCurrentWindow();
  const ImGuiID id = window->GetID("finger");
  if (ImGui::GetActiveID() == static_cast<ImGuiID>(window->StateStorage.GetInt(id, -1))) return;
  const bool begins = io.MouseDown[0] && window->Rect().Contains(io.MouseClickedPos[0]) &&
                      ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  if (begins) ImGui::SetActiveID(id, window);
  if (ImGui::GetActiveID() != id) return;
  ImGui::KeepAliveID(id);
  ImGui::SetScrollY(window->Scroll.y - io.MouseDelta.y);
  if (!io.MouseDown[0]) ImGui::ClearActiveID();
}

}  // namespace

void keep_press(Ui& ui) {
  ui.grip = {.up = true, .down = true};
  ImGuiWindow* window = ImGui::GetCurrentWindow();
  window->StateStorage.SetInt(window->GetID("finger"), static_cast<int>(ImGui::GetActiveID()));
}

bool slider_may_move(const Ui& ui) {
  return !ui.finger || ImGui::GetScrollMaxY() == 0 || ui.heading == Heading::sideways;
}

Stack::Stack(Ui& ui, const std::string& id, const Box& box, Pixel padding)
    : ui_(ui), padding_(padding.y) {
  ImGui::SetCursorScreenPos({box.left, box.top});
  ImGui::BeginChild(id.c_str(), {std::max(box.width(), 1.0F), std::max(box.height(), 1.0F)});
  top_ = box.top - ImGui::GetScrollY();
  free_ = {box.left + padding.x, top_ + padding.y, box.right - padding.x, top_};
  if (ImGui::GetScrollMaxY() == 0) return;
  ui.scrollers.push_back(box);
  if (const ImVec2 press = ImGui::GetIO().MouseClickedPos[0]; box.holds({press.x, press.y})) {
    ui.grip.up |= ImGui::GetScrollY() < ImGui::GetScrollMaxY();
    ui.grip.down |= ImGui::GetScrollY() > 0;
  }
  if (ui.finger && ui.heading == Heading::upright) scroll_by_finger();
}

Stack::~Stack() {
  ImGui::SetCursorScreenPos({free_.left, top_});
  ImGui::Dummy({1, free_.top - top_ + padding_});
  ImGui::EndChild();
}

Box Stack::take_inline(float width) {
  if (inline_row_.bottom + kGap != free_.top || inline_row_.width() < width) {
    inline_row_ = take(ui_.row);
    take(kGap);
  }
  const Box box = inline_row_.cut_left(std::min(width, inline_row_.width()));
  inline_row_.cut_left(kGap);
  return box;
}

bool Stack::button(Button button) {
  if (button.label.empty()) button.label = ui_.texts[button.id];
  return button.draw(ui_, take_inline(button.width(ui_)));
}

bool Stack::explained(const Button& button, const std::vector<Span>& about) {
  constexpr float kWidth = 84;
  const Paragraph text(ui_.paint, about, kSmall, width() - kWidth - 12);
  Box row = take(std::max(text.height(), ui_.row));
  take(8);
  const bool pressed =
      button.draw(ui_, row.cut_left(kWidth).inset(0, std::floor((row.height() - ui_.row) / 2)));
  text.draw_centred(ui_.paint, row.inset(12, 0), ui_.theme.text);
  ui_.expose({.id = button.id + ".about", .kind = "text", .label = text.plain(), .box = row});
  return pressed;
}

void Stack::bring_into_view(float top) const {
  ImGui::ScrollToRect(ImGui::GetCurrentWindow(), {free_.left, top, free_.right, free_.top});
  ui_.animating = true;
}

void Stack::heading(const std::string& key) {
  take(10);
  const Box box = take(24);
  std::string text = ui_.texts[key];
  ui_.expose({.id = key, .kind = "heading", .label = text, .box = box});
  for (char& c : text) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  constexpr TextStyle kHeading{12, true};
  ui_.paint.text({box.left, box.centre().y - 2}, fitted(ui_.paint, text, kHeading, box.width()),
                 ui_.theme.muted, kHeading, kLeft);
}

void Stack::paragraph(const std::string& id, const Message& message, TextStyle style, Colour colour,
                      const Texts::Names& names) {
  const Paragraph text(ui_.paint, ui_.texts.spans(message, names), style, width());
  const Box box = take(text.height());
  text.draw(ui_.paint, {box.left, box.top}, colour);
  ui_.expose({.id = id, .kind = "text", .label = text.plain(), .box = box});
}

void Stack::note(const std::string& id, const Message& message) {
  paragraph(id, message, kSmall, ui_.theme.muted);
}

}  // namespace cp::inline ui
