#include "features/verdict/verdict.hpp"

#include <imgui.h>

#include "app/view/folds.hpp"
#include "features/clusters/clusters.hpp"
#include "ui/on_demand.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

constexpr const char* kFold = "verdict";
constexpr float kPad = 11;

/// The last verdict, which stays on show, faded, until the next has arrived.
struct Shown {
  std::vector<Message> sentences;
  std::shared_ptr<const char> lineage;
  /// The result that the question is about.
  int result_serial = -1;
};

/// Asks about a new result only once the pointer is up, so that a drag has the engine to itself.
/// Returns the share of the work that is done.
double ask_when_calm(Workspace& workspace, const PanelSpec& spec, Shown& shown) {
  Track& track = workspace.track();
  if (shown.lineage != workspace.table().lineage) shown = {.lineage = workspace.table().lineage};
  if (track.fitting()) return 0;
  if (shown.result_serial != track.result_serial && ImGui::IsMouseDown(ImGuiMouseButton_Left))
    return 0;
  shown.result_serial = track.result_serial;
  Answer& answer = track.ask(spec, panel_options(workspace.presentation, spec));
  answer.aside = true;
  if (answer.progress < 1) return answer.progress;
  if (!answer.current) return 0;
  const std::vector<Message>& notes = answer.panel.notes;
  shown.sentences = {answer.problem};
  if (count(notes) >= 2) shown.sentences = {notes[0], notes[1]};
  if (answer.panel.sample > 0) {
    shown.sentences.push_back(
        {"answer.sample", {{"sample", answer.panel.sample}, {"rows", answer.table->rows()}}});
  }
  return 1;
}

void draw_box(Ui& ui, UiState& state, Stack& column, const PanelSpec& spec) {
  auto& shown = state.of<Shown>();
  const double progress = ask_when_calm(state.workspace, spec, shown);

  const std::vector<Message> waiting{{"verdict.working"}};
  std::vector<Paragraph> sentences;
  float height = 0;
  for (const Message& message : shown.sentences.empty() ? waiting : shown.sentences) {
    sentences.emplace_back(ui.paint, ui.texts.spans(message), kSmall, column.width() - 2 * kPad);
    height += sentences.back().height() + 4;
  }
  column.take(12);
  const Box card = column.take(kPad + 22 + height + ui.row - 2);
  ui.paint.card(card, ui.theme.plot, ui.theme.line, 8);
  Box box = card.inset(kPad, 0);
  box.cut_top(kPad);
  const std::string title = ui.texts["panel.verdict"];
  ui.paint.text({box.left, box.cut_top(22).top + 8}, title, ui.theme.text, kStrong, kLeft);
  std::string words = title;
  Box whole = box;
  for (int i = 0; i < count(sentences); ++i) {
    const Colour ink = progress < 1 || i > 1 ? ui.theme.muted : ui.theme.text;
    sentences[i].draw(ui.paint, {box.left, box.cut_top(sentences[i].height() + 4).top}, ink);
    words.append(" ").append(sentences[i].plain());
  }
  whole.bottom = box.top;
  ui.expose({.id = progress < 1 ? "verdict.pending" : "verdict.box",
             .kind = "text",
             .label = words,
             .box = whole});
  if (progress > 0 && progress < 1)
    ui.progress({box.left, card.bottom - 5, box.right, card.bottom - 2}, progress);
  if (!draw_link(ui, "verdict.evidence", box)) return;
  state.revealed = kFold;
  ui.animating = true;
}

}  // namespace

void draw_verdict_box(Ui& ui, UiState& state, Stack& column) {
  const Workspace& workspace = state.workspace;
  const PanelSpec* spec = find_panel(workspace.catalogue, kFold);
  if (is_own_table(workspace) && workspace.presentation.panels.has(kFold) && spec != nullptr &&
      spec->serves(workspace.algorithm().id) && workspace.track().problem.empty())
    on_demand<draw_box>(ui, state, column, *spec);
}

}  // namespace cp::inline features
