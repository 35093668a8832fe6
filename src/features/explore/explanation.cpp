#include "features/explore/explanation.hpp"

#include "app/view/folds.hpp"
#include "features/inspecting/inspector.hpp"
#include "features/shell/registry.hpp"
#include "ui/charts/gallery.hpp"
#include "ui/controls/answer.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

void draw_code(Ui& ui, const Workspace& workspace, Stack& column) {
  constexpr TextStyle kCode{13};
  const Spec& spec = workspace.narrated();
  column.heading("section.steps");
  for (int line = 1; line <= spec.code_lines; ++line) {
    const std::string number = std::to_string(line);
    const Paragraph text(ui.paint, ui.texts.spans({spec.id + ".code." + number}), kCode,
                         column.width() - 26);
    const Box box = column.take(text.height() + 8);
    const bool lit = workspace.track().shot.caption.line == line;
    if (lit) ui.paint.box(box.inset(-4, 0), ui.theme.accent_soft, 6);
    ui.paint.text({box.left + 8, box.top + 13}, number, lit ? ui.theme.link : ui.theme.muted,
                  {13, lit}, kMiddle);
    text.draw(ui.paint, {box.left + 22, box.top + 4}, ui.theme.text);
    ui.expose({.id = "code." + number,
               .kind = "text",
               .label = number + ". " + text.plain(),
               .box = box,
               .on = lit});
  }
}

/// Whether it was pressed.
bool draw_fold_title(Ui& ui, const Fold& fold, const Box& box) {
  const std::string id = "fold." + fold.id;
  const std::string title = ui.texts["panel." + fold.id];
  const Touch touch = ui.touch(id, box);
  if (touch.hovered) {
    ui.paint.box(box.inset(-4, 1), ui.theme.button, 6);
    ui.cursor = "pointer";
  }
  const TextStyle style = fold.open ? kStrong : kBody;
  draw_icon(ui.paint, fold.open ? Icon::open : Icon::folded, {box.left + 6, box.centre().y},
            ui.theme.muted);
  ui.paint.text({box.left + 20, box.centre().y}, fitted(ui.paint, title, style, box.width() - 20),
                ui.theme.text, style, kLeft);
  ui.expose({.id = id, .kind = "toggle", .label = title, .box = box, .on = fold.open});
  return touch.clicked || ui.mirror.take(id);
}

void draw_folds(Ui& ui, UiState& state, Stack& column, bool headed) {
  Workspace& workspace = state.workspace;
  const std::vector<Fold> folds = folds_of(workspace);
  if (folds.empty() || !workspace.track().problem.empty()) return;
  headed ? column.heading("section.charts") : void(column.take(4));
  for (const Fold& fold : folds) {
    if (ui.paper && !fold.open) continue;
    const Box title = column.take(ui.row > 30 ? ui.row : 26);
    const bool revealed = state.revealed == fold.id;
    if (draw_fold_title(ui, fold, title) || (revealed && !fold.open)) {
      toggle_fold(workspace, fold.id);
      state.revealed = fold.open ? "" : fold.id;
      ui.animating = true;
    }
    if (!fold.open) continue;
    column.take(2);
    const auto page = std::ranges::find(fold_pages(), fold.id, &FoldPage::id);
    if (fold.spec == nullptr) {
      draw_charts(ui, state, column, {fold.chart, 1}, nullptr);
    } else if (page != fold_pages().end()) {
      page->draw(ui, state, column, *fold.spec);
    } else {
      draw_answer(ui, state, column, *fold.spec);
    }
    column.take(8);
    if (!revealed || !workspace.track().answered()) continue;
    column.bring_into_view(title.top);
    state.revealed.clear();
  }
}

}  // namespace

void draw_explanation(Ui& ui, UiState& state, Stack& column) {
  const Selection& panels = state.workspace.presentation.panels;
  const Track& track = state.workspace.track();
  if (panels.has("steps")) draw_code(ui, state.workspace, column);
  if (panels.has("result") && !track.shot.frame.figures.empty()) {
    const char* title = track.shot.step == track.steps ? "section.result" : "section.so_far";
    column.heading(track.overdue() ? "section.outdated" : title);
    draw_figures(ui, column, track.shot.frame.figures, "");
  }
  draw_folds(ui, state, column, panels.has("steps") || panels.has("result"));
  // The full layout has these with the data.
  if (panels.has("table") && !state.workspace.presentation.controls.all())
    draw_typed_points(ui, state, column);
}

}  // namespace cp::inline features
