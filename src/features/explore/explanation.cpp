#include "features/explore/explanation.hpp"

#include "app/view/folds.hpp"
#include "features/explore/invitation.hpp"
#include "features/inspecting/inspector.hpp"
#include "features/shell/registry.hpp"
#include "ui/charts/gallery.hpp"
#include "ui/controls/answer.hpp"
#include "ui/on_demand.hpp"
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

/// The questions that folds go under, with the ids of their analyses and charts. The third has
/// those that no other names.
constexpr std::pair<const char*, std::string_view> kQuestions[] = {
    {"many",
     " verdict elbow silhouette bic k-distance dendrogram condensed-tree reachability weights "
     "variance "
     "silhouettes bandwidths "},
    {"like",
     " profile point probe density contours anomaly-scores rebuilt line few-labels "
     "neighbourhoods "},
    {"how", ""},
    {"good", " scores silhouette-diagram distortion concentration preprocessing "}};

std::string question_of(const Fold& fold) {
  for (const auto& [question, folds] : kQuestions) {
    if (folds.find(' ' + fold.id + ' ') != std::string_view::npos) return question;
  }
  return "how";
}

/// Whether it was pressed.
bool draw_fold_title(Ui& ui, const std::string& id, const std::string& title, bool open,
                     const Box& box) {
  const Touch touch = ui.press(id, box);
  if (touch.hovered) ui.paint.box(box.inset(-4, 1), ui.theme.button, 6);
  const TextStyle style = open ? kStrong : kBody;
  draw_icon(ui.paint, open ? Icon::open : Icon::folded, {box.left + 6, box.centre().y},
            ui.theme.muted);
  ui.paint.text({box.left + 20, box.centre().y}, fitted(ui.paint, title, style, box.width() - 20),
                ui.theme.text, style, kLeft);
  ui.expose({.id = id, .kind = "toggle", .label = title, .box = box, .on = open});
  return touch.clicked;
}

/// Returns whether it was opened or closed.
bool draw_fold(Ui& ui, UiState& state, Stack& column, const Fold& fold, float indent) {
  Workspace& workspace = state.workspace;
  Box title = column.take(ui.row > 30 ? ui.row : 26);
  title.left += indent;
  std::string& figure = workspace.presentation.figure;
  const Button enlarge{.id = "enlarge." + fold.id,
                       .label = ui.texts["figure.enlarge"],
                       .icon = Icon::fit,
                       .icon_only = true,
                       .look = Button::Look::quiet,
                       .on = figure == fold.id};
  if (fold.open && workspace.presentation.controls.all() &&
      enlarge.draw(ui, title.cut_right(title.height())))
    figure = figure == fold.id ? "" : fold.id;
  const bool revealed = state.revealed == fold.id;
  const bool toggled =
      draw_fold_title(ui, "fold." + fold.id, ui.texts["panel." + fold.id], fold.open, title) ||
      (revealed && !fold.open);
  if (toggled) {
    toggle_fold(workspace, fold.id);
    state.revealed = fold.open ? "" : fold.id;
    ui.animating = true;
  }
  if (!fold.open) return toggled;
  column.take(2);
  if (figure != fold.id) on_demand<draw_fold_body>(ui, state, column, fold);
  column.take(8);
  if (!revealed || !workspace.track().answered()) return toggled;
  column.bring_into_view(title.top);
  state.revealed.clear();
  return toggled;
}

/// A question is open while any of its folds is, and closing it closes them.
void draw_question(Ui& ui, UiState& state, Stack& column, const std::string& id,
                   const std::vector<Fold>& folds) {
  if (std::ranges::any_of(folds, [&](const Fold& fold) { return fold.id == state.revealed; }))
    state.unfolded.insert(id);
  const bool open = state.unfolded.contains(id) || std::ranges::any_of(folds, &Fold::open);
  if (draw_fold_title(ui, id, ui.texts[id], open, column.take(ui.row > 30 ? ui.row : 28))) {
    open ? void(state.unfolded.erase(id)) : void(state.unfolded.insert(id));
    for (const Fold& fold : folds) {
      if (fold.open) toggle_fold(state.workspace, fold.id);
    }
    state.revealed.clear();
    ui.animating = true;
    return;
  }
  for (int i = 0; open && i < count(folds); ++i) {
    // Closing its last fold leaves it open.
    if (draw_fold(ui, state, column, folds[i], 14)) state.unfolded.insert(id);
  }
}

void draw_folds(Ui& ui, UiState& state, Stack& column, bool headed) {
  const Workspace& workspace = state.workspace;
  std::vector<Fold> folds = folds_of(workspace);
  if (ui.paper) std::erase_if(folds, [](const Fold& fold) { return !fold.open; });
  std::erase_if(folds,
                [&](const Fold& fold) { return !workspace.presentation.panels.has(fold.id); });
  if (folds.empty() || !workspace.track().problem.empty()) return;
  headed ? column.heading("section.charts") : void(column.take(4));
  if (!workspace.presentation.panels.all()) {
    for (const Fold& fold : folds) draw_fold(ui, state, column, fold, 0);
    return;
  }
  for (const auto& [question, ids] : kQuestions) {
    std::vector<Fold> own = folds;
    std::erase_if(own,
                  [wanted = question](const Fold& fold) { return question_of(fold) != wanted; });
    if (!own.empty()) draw_question(ui, state, column, std::string("question.") + question, own);
  }
}

}  // namespace

void draw_fold_body(Ui& ui, UiState& state, Stack& column, const Fold& fold) {
  const auto page = std::ranges::find(fold_pages(), fold.id, &FoldPage::id);
  if (fold.spec == nullptr) {
    draw_charts(ui, state, column, {fold.chart, 1}, nullptr);
  } else if (page != fold_pages().end()) {
    page->draw(ui, state, column, *fold.spec);
  } else {
    draw_answer(ui, state, column, *fold.spec);
  }
}

void draw_explanation(Ui& ui, UiState& state, Stack& column) {
  const Selection& panels = state.workspace.presentation.panels;
  const Track& track = state.workspace.track();
  if (panels.has("steps")) draw_code(ui, state.workspace, column);
  if (panels.has("result") && !invites(ui, state) && !track.shot.frame.figures.empty()) {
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
