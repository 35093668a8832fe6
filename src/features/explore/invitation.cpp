#include "features/explore/invitation.hpp"

#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

struct Invitation {
  bool used = false;
};

}  // namespace

bool invites(const Ui& ui, UiState& state) {
  const Workspace& workspace = state.workspace;
  bool& used = state.of<Invitation>().used;
  used = used || workspace.track().wanted_step() > 1;
  return !used && state.page && !ui.paper && !workspace.presentation.present &&
         ui.texts.has(workspace.scene().data.generator.id + ".invitation") &&
         !placed_starts(workspace, 0).empty();
}

void draw_invitation(Ui& ui, UiState& state, Stack& column) {
  constexpr float kPad = 11;
  const std::string key = state.workspace.scene().data.generator.id + ".invitation";
  const Paragraph text(ui.paint, ui.texts.spans({key}), {13.5F}, column.width() - 2 * kPad);
  const std::string title = ui.texts[key + "_title"];
  column.take(8);
  const Box card = column.take(kPad + 22 + text.height() + ui.row + 2);
  ui.paint.box(card, ui.theme.accent_soft, 8);
  Box box = card.inset(kPad, 0);
  box.cut_top(kPad);
  ui.paint.text({box.left, box.cut_top(22).top + 8}, title, ui.theme.text, kStrong, kLeft);
  const Box words = box.cut_top(text.height());
  text.draw(ui.paint, {words.left, words.top}, ui.theme.text);
  ui.expose(
      {.id = "invitation", .kind = "text", .label = title + ' ' + text.plain(), .box = words});
  if (draw_link(ui, "invitation.lessons", box)) state.request("lessons", {});
}

}  // namespace cp::inline features
