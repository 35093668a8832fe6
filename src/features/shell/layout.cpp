#include "features/shell/layout.hpp"

#include "features/exercise/by_hand.hpp"
#include "features/exercise/exercise_state.hpp"
#include "features/exercise/goal.hpp"
#include "features/presenting/presenting.hpp"
#include "features/shell/header.hpp"
#include "features/shell/notices.hpp"
#include "features/shell/registry.hpp"
#include "features/tables/table_account.hpp"
#include "ui/on_demand.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

constexpr float kOneSideFrom = 700;

}  // namespace

bool is_stacked(const Box& box) {
  // A phone on its side has no room under the plot.
  return box.width() < kOneSideFrom && box.width() < 1.4F * box.height();
}

void draw_copy_status(Ui& ui, const UiState& state, Stack& column) {
  const bool answered = state.answers.contains("copy");
  const bool refused = !state.error_of("copy").is_none();
  const std::string text = answered ? ui.texts[refused ? "copy.refused" : "copy.done"] : "";
  const Paragraph words(ui.paint, {{text}}, kSmall, column.width());
  const Box box = column.take(std::max(words.height(), 17.0F));
  words.draw(ui.paint, {box.left, box.top}, refused ? ui.theme.warning_text : ui.theme.muted);
  ui.expose({.id = "copy.status", .kind = "status", .label = text, .box = box});
}

void draw_layout(Ui& ui, UiState& state, Box box) {
  const Presentation& presentation = state.workspace.presentation;
  const bool full = presentation.controls.all() && !presentation.present;
  ui.row = box.width() < (full ? kOneSideFrom : 480) && is_stacked(box) ? 40 : 30;
  ui.paint.box(box, ui.theme.panel, 0);
  if (full) draw_header(ui, state, box.cut_top(48));
  tend_features(ui, state);
  draw_account_line(ui, state, box);
  if (is_goal(state.workspace.scene())) on_demand<draw_goal>(ui, state, box);
  Places places;
  const auto draw_mode = [&] {
    const Scene& scene = state.workspace.scene();
    places = (is_by_hand(scene) ? on_demand<draw_by_hand> : mode_of(scene).draw)(ui, state, box);
  };
  presentation.present ? draw_presenting(ui, state, box, draw_mode) : draw_mode();
  draw_reset(ui, state, places.reset);
  draw_notices(ui, state, places.notices);
  const std::string open = state.dialog.id;
  for (const DialogPage& page : dialog_pages()) {
    if (page.id != open || !rest.demand()) continue;
    state.dialog.draw(ui, ui.texts["dialog." + open], page.width,
                      [&](Stack& column) { page.draw(ui, state, column); });
  }
}

}  // namespace cp::inline features
