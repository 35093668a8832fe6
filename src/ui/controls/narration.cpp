#include "ui/controls/narration.hpp"

#include "app/scene/point_edits.hpp"
#include "ui/widgets/column.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {
namespace {

constexpr int kMostSampled = 5000;

}  // namespace

void take_sample(Workspace& workspace, int size) {
  Scene scene = workspace.scene();
  std::vector<int> rows =
      RandomState(static_cast<std::uint32_t>(scene.seed)).permutation(scene.table->rows());
  rows.resize(size);
  std::ranges::sort(rows);
  scene.set_points(with_only(*scene.table, rows));
  workspace.edit(std::move(scene));
  keep_selected(workspace.track().selected, rows);
}

float narration_height(float width) {
  return width < 520 ? 68 : 50;
}

void draw_narration(Ui& ui, UiState& state, const Box& box) {
  Workspace& workspace = state.workspace;
  const Track& track = workspace.track();
  const bool stuck = !track.problem.empty();
  const bool alarming = stuck && workspace.table().rows() > 0;
  const Record& source = state.answers["src"];
  const Message reading{"table.status.reading", source};
  const Message& message = !source.empty()                 ? reading
                           : stuck                         ? track.problem
                           : !state.plot.probed().empty()  ? state.plot.probed()
                           : track.insight.message.empty() ? track.shot.caption.message
                                                           : track.insight.message;
  ui.paint.box(box, alarming ? ui.theme.warning : ui.theme.plot, 0);
  Box room = box.inset(14, 0);

  const Value& limit = track.problem.values["limit"];
  if (track.problem_code == Error::kTooLarge && limit.is_number() &&
      limit.number() < workspace.table().rows()) {
    const int size = std::min(limit.integer(), kMostSampled);
    Box row = room.inset(0, (room.height() - ui.row) / 2);
    const Button sample{.id = "sample",
                        .label = ui.texts.plain({"problem.sample", {{"rows", size}}}),
                        .look = Button::Look::primary};
    if (sample.at_right(ui, row)) take_sample(workspace, size);
    room.right = row.right;
  }

  // The sentence before the first step names buttons that an embed may lack.
  const bool unplayable = message.key == "step.start" && !workspace.presentation.has_playback();
  const std::vector<Span> spans =
      ui.texts.spans(unplayable ? Message{"step.before"} : message, point_names(workspace.table()));
  TextStyle style{14.5F};
  while (style.size > 11 &&
         Paragraph(ui.paint, spans, style, room.width()).height() > room.height() - 4)
    style.size -= 1;
  const Paragraph text(ui.paint, spans, style, room.width());
  ui.paint.push_clip(box);
  text.draw(ui.paint,
            {room.left, std::max(room.top, std::round(room.centre().y - text.height() / 2))},
            alarming ? ui.theme.warning_text : ui.theme.text);
  ui.paint.pop_clip();
  // Steps that play faster than they can be read out are not announced.
  const bool hurried =
      workspace.timeline.playing() && workspace.timeline.seconds_per_step(track.steps) < 1;
  ui.expose({.id = "narration",
             .kind = "status",
             .label = text.plain(),
             .box = box,
             .disabled = hurried});
}

void draw_notices(Ui& ui, UiState& state, const Box& plot) {
  Workspace& workspace = state.workspace;
  const Track& track = workspace.track();
  const Value& fetched = state.answers["src"]["share"];
  const double progress = fetched.is_none() ? track.progress : fetched.number();
  if (progress < 1) ui.progress(Box(plot).cut_top(3), std::max(progress, 0.02));

  const bool complaint = !workspace.complaints.empty();
  const bool warning =
      !track.outcome.warnings.empty() && state.dismissed != track.outcome.warnings.front();
  if (!complaint && !warning) return;
  const Message message =
      complaint ? workspace.complaints.begin()->second : track.outcome.warnings.front();
  constexpr float kClose = 32;
  const Paragraph text(ui.paint, ui.texts.spans(message, point_names(workspace.table())), {13},
                       std::min(plot.width() - 20, 560.0F) - kClose - 14);
  const float half = std::ceil((text.width() + kClose + 14) / 2);
  const float middle = std::round(plot.centre().x);
  Box box{middle - half, plot.top + 8, middle + half,
          std::min(plot.top + 22 + text.height(), plot.bottom)};
  const Stack window(ui, "notice", box, {});
  ui.paint.card(box, ui.theme.warning, mix(ui.theme.warning, ui.theme.warning_text, 0.3), 7);
  text.draw(ui.paint, {box.left + 12, box.top + 7}, ui.theme.warning_text);
  ui.expose({.id = "notice", .kind = "alert", .label = text.plain(), .box = box});
  const Button close{.id = "dismiss",
                     .label = ui.texts["control.dismiss"],
                     .icon = Icon::close,
                     .icon_only = true,
                     .look = Button::Look::quiet};
  if (!close.draw(ui, box.cut_right(kClose).cut_top(kClose).inset(3, 3))) return;
  complaint ? void(workspace.complaints.erase(workspace.complaints.begin()))
            : void(state.dismissed = message);
}

}  // namespace cp::inline ui
