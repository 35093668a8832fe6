#include "ui/widgets/inputs.hpp"

#include <imgui.h>

#include "core/text.hpp"
#include "ui/widgets/button.hpp"
#include "ui/widgets/paragraph.hpp"
#include "ui/widgets/stack.hpp"

namespace cp::inline ui {
namespace {

/// "1,200.5" has thousands, and "0,2" or "1,25" a decimal comma. Anything else stays as it is.
std::string without_commas(const std::string& typed) {
  std::string text(trimmed(typed));
  const std::size_t comma = text.find(',');
  if (comma == std::string::npos || text.find_first_not_of("+-.,0123456789") != std::string::npos)
    return typed;
  const std::size_t first = text.find_first_not_of("+-");
  const std::size_t end = std::min(text.find('.'), text.size());
  bool thousands = text[first] != '0' && comma > first && comma <= first + 3 && comma < end;
  for (std::size_t at = comma; thousands && at <= end; ++at)
    thousands = ((at - comma) % 4 == 0) == (at == end || text[at] == ',');
  if (thousands)
    std::erase(text, ',');
  else if (comma == text.rfind(',') && end == text.size())
    text[comma] = '.';
  return text;
}

std::optional<int> draw_options(Ui& ui, const Menu& menu, const Box& anchor) {
  constexpr float kPad = 5;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  float width = anchor.width();
  for (const std::string& option : menu.options)
    width = std::max(width, ui.paint.width(option, kBody) + 44);
  const float height = std::min(count(menu.options) * ui.row + 2 * kPad, screen.y - 8);
  const float top = anchor.bottom + 4 + height <= screen.y || anchor.top - 4 < height
                        ? anchor.bottom + 4
                        : anchor.top - 4 - height;
  const ImVec2 corner{std::max(4.0F, std::min(anchor.left, screen.x - width - 4)),
                      std::min(top, screen.y - height - 4)};
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize({width, height});
  if (!ImGui::BeginPopup(menu.id.c_str(), ImGuiWindowFlags_NoMove)) return std::nullopt;

  std::optional<int> picked;
  {
    Stack column(ui, "options",
                 Box{corner.x, corner.y, corner.x + width, corner.y + height}.inset(0, kPad),
                 {kPad, 0});
    for (int i = 0; i < count(menu.options); ++i) {
      const Box row = column.take(ui.row);
      const std::string id = menu.id + ".option." + std::to_string(i);
      const Touch touch = ui.press(id, row);
      if (touch.hovered || i == menu.chosen)
        ui.paint.box(row, i == menu.chosen ? ui.theme.accent_soft : ui.theme.button, 5);
      ui.paint.text({row.left + 8, row.centre().y}, menu.options[i], ui.theme.text, kBody, kLeft);
      ui.expose({.id = id, .kind = "button", .label = menu.options[i], .box = row});
      if (touch.clicked) picked = i;
    }
  }
  if (picked) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return picked;
}

}  // namespace

std::optional<double> Slider::draw(Ui& ui, const Box& box) const {
  if (ui.paper) return std::nullopt;
  const float knob = ui.row > 30 ? 10 : 8;
  const Box travel = box.inset(knob, box.height() / 2 - 2);
  const Touch touch = ui.touch(id, box);
  // The number beside it may grow with the value and shorten it, which must not change the value.
  float& length = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID((id + ".length").c_str()));
  if (touch.began || (!touch.held && !touch.clicked)) length = travel.width();
  std::optional<double> next;
  if ((touch.held && slider_may_move(ui)) || (touch.clicked && ui.heading == Heading::nowhere))
    next = scale.value((touch.at.x - travel.left) / length);
  if (const auto presses = ui.mirror.take_number(id))
    next = scale.nudged(value.value_or(scale.low), *presses);

  const double fraction = scale.fraction(next.value_or(value.value_or(scale.low)));
  const Pixel at{travel.left + static_cast<float>(fraction) * travel.width(), travel.centre().y};
  ui.paint.box(travel.inset(-knob, 0), ui.theme.track, 2);
  if (value || next) {
    ui.paint.box({box.left, travel.top, at.x, travel.bottom}, ui.theme.accent, 2);
    if (touch.hovered || touch.held) ui.paint.disc(at, knob + 4, faded(ui.theme.accent, 0.18));
    ui.paint.disc(at, knob, ui.theme.accent);
    ui.paint.disc(at, knob - 2, ui.theme.on_accent);
  }
  if (touch.hovered || touch.held) ui.cursor = "pointer";
  ui.expose({.id = id,
             .kind = "slider",
             .label = label,
             .box = box,
             .value = spoken,
             .position = fraction});
  return next == value ? std::nullopt : next;
}

std::optional<std::string> text_field(Ui& ui, const std::string& id, const std::string& label,
                                      const Box& box, const std::string& text) {
  ui.paint.card(box, ui.theme.field, ui.theme.edge, 5);
  ui.paint.text({box.right - 7, box.centre().y}, fitted(ui.paint, text, kStrong, box.width() - 12),
                ui.theme.text, kStrong, kRight);
  ui.expose({.id = id, .kind = "field", .label = label, .box = box, .value = text});
  return ui.mirror.take(id);
}

std::optional<std::string> number_field(Ui& ui, const std::string& id, const std::string& label,
                                        const Box& box, const std::string& text) {
  const std::optional<std::string> typed = text_field(ui, id, label, box, text);
  return typed ? std::optional(without_commas(*typed)) : std::nullopt;
}

std::optional<int> Menu::draw(Ui& ui, const Box& box) const {
  const Touch touch = ui.touch(id, box);
  if (!ui.paper)
    ui.paint.card(box, ui.theme.field, touch.hovered ? ui.theme.muted : ui.theme.edge, 6);
  ui.paint.text({box.left + 10, box.centre().y},
                fitted(ui.paint, options[chosen], kBody, box.width() - 36), ui.theme.text, kBody,
                kLeft);
  if (ui.paper) return std::nullopt;
  draw_icon(ui.paint, Icon::open, {box.right - 15, box.centre().y}, ui.theme.muted);
  if (touch.hovered) ui.cursor = "pointer";
  ui.expose({.id = id,
             .kind = "menu",
             .label = label,
             .box = box,
             .position = 1.0 * chosen,
             .options = options});
  if (touch.clicked) ImGui::OpenPopup(id.c_str());
  if (const auto index = ui.mirror.take_number(id))
    return std::clamp(*index, 0, count(options) - 1);
  return ImGui::IsPopupOpen(id.c_str()) ? draw_options(ui, *this, box) : std::nullopt;
}

}  // namespace cp::inline ui
