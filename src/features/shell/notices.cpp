#include "features/shell/notices.hpp"

#include "ui/controls/parameter_control.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

struct Dismissed {
  Message warning;
};

/// Takes its room from the top of `plot`. Returns whether its button was pressed.
bool draw_card(Ui& ui, Box& plot, const std::string& id, const std::vector<Span>& words,
               const Button& button) {
  const bool alarming = id == "notice";
  const float beside = button.icon_only ? 32 : button.width(ui) + 12;
  const Paragraph text(ui.paint, words, {13}, std::min(plot.width() - 20, 560.0F) - beside - 14);
  // One width for all percentages, so that Stop stays under the pointer.
  const float width = alarming ? text.width() + beside + 14 : std::min(plot.width() - 20, 380.0F);
  const float height = std::max(text.height() + 14, button.icon_only ? 0 : ui.row + 10);
  plot.cut_top(8);
  Box box =
      plot.cut_top(std::min(height, plot.height()))
          .inset(std::floor((plot.width() - std::max(width, text.width() + beside + 14)) / 2), 0);
  const Stack window(ui, id, box, {});
  const Colour ink = alarming ? ui.theme.warning_text : ui.theme.text;
  const Colour fill = alarming ? ui.theme.warning : ui.theme.field;
  ui.paint.card(box, fill, mix(fill, ink, 0.3), 7);
  text.draw(ui.paint, {box.left + 12, box.top + std::round((height - text.height()) / 2)}, ink);
  ui.expose({.id = id, .kind = alarming ? "alert" : "text", .label = text.plain(), .box = box});
  Box end = box.cut_right(beside);
  return button.draw(ui, button.icon_only ? end.cut_top(beside).inset(3, 3)
                                          : end.inset(6, std::floor((height - ui.row) / 2)));
}

void draw_running(Ui& ui, Workspace& workspace, Box& plot) {
  const int models = count(workspace.scene().models);
  for (int model = 0; model < models; ++model) {
    Track& track = workspace.track(model);
    const bool stopped = track.stopped() && !track.fitting();
    if (!stopped && !track.overdue()) continue;
    const FitSpec& spec = track.wanted().spec;
    const std::string& reducer = spec.pipeline.reduce.id;
    const Message message{
        stopped           ? "running.stopped"
        : reducer.empty() ? "running.model"
                          : "running.both",
        {{"algorithm", spec.algorithm.id + ".title"},
         {"reducer", reducer + ".title"},
         {"percent", track.progress < 1 ? std::floor(100 * std::max(track.progress, 0.0)) : 0}}};
    const std::string id = stopped ? "running.again" : "running.stop";
    if (!draw_card(ui, plot, "running", ui.texts.spans(message), {.id = id, .label = ui.texts[id]}))
      return;
    for (; model < models; ++model) {
      Track& each = workspace.track(model);
      if (stopped ? each.stopped() : each.fitting()) stopped ? each.restart() : each.stop();
    }
  }
}

Button reset_button(const Ui& ui) {
  return {.id = "reset", .label = ui.texts["share.reset"], .tip = ui.texts["share.reset_tip"]};
}

}  // namespace

void draw_notices(Ui& ui, UiState& state, Box plot) {
  Workspace& workspace = state.workspace;
  const Track& track = workspace.track();
  const Value& fetched = state.answers["src"]["share"];
  const double progress = fetched.is_none() ? track.progress : fetched.number();
  if (progress < 1) ui.progress(Box(plot).cut_top(3), std::max(progress, 0.02));
  draw_running(ui, workspace, plot);

  Message& dismissed = state.of<Dismissed>().warning;
  const std::vector<Message>& warnings = track.outcome.warnings;
  const bool complaint = !workspace.complaints.empty();
  if (!complaint && (warnings.empty() || dismissed == warnings.front())) return;
  const Message message = complaint ? workspace.complaints.begin()->second : warnings.front();
  // An author's mistake is told by the attribute's name, and a visitor's by the control's.
  const bool authored = complaint && workspace.complaints.begin()->first != "typed";
  const Button close = close_button(ui, "dismiss", "control.dismiss");
  if (!draw_card(
          ui, plot, "notice",
          ui.texts.spans(authored ? message : with_control_name(ui.texts, workspace, message),
                         point_names(workspace.table())),
          close))
    return;
  complaint ? void(workspace.complaints.erase(workspace.complaints.begin()))
            : void(dismissed = message);
}

float reset_width(const Ui& ui, const UiState& state) {
  return state.page || ui.paper || !state.attributes.edited() ? 0 : reset_button(ui).width(ui);
}

void draw_reset(Ui& ui, UiState& state, Box row) {
  const Box box = row.cut_right(reset_width(ui, state))
                      .inset(0, std::max(std::floor((row.height() - ui.row) / 2), 0.0F));
  if (box.width() == 0) return;
  const Stack window(ui, "reset", box, {});
  if (reset_button(ui).draw(ui, box)) state.attributes.reset();
}

}  // namespace cp::inline features
