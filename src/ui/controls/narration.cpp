#include "ui/controls/narration.hpp"

#include "ui/controls/parameter_control.hpp"
#include "ui/widgets/button.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline ui {
namespace {

constexpr int kMostSampled = 5000;

Message narration_of(UiState& state) {
  const Track& track = state.workspace.track();
  const Data::State source = track.wanted().state;
  if (source == Data::State::pending || source == Data::State::failed) return source_status(state);
  if (track.overdue()) return {track.steps > 0 ? "running.outdated" : "running.waiting"};
  if (track.stopped()) return {"running.none"};
  if (!track.problem.empty()) return track.problem;
  if (!state.plot.probed().empty()) return state.plot.probed();
  if (const Answer* spread = track.spread()) {
    const Record& values = spread->panel.values;
    return {values["given"] == Value(0) ? "few-labels.said_none" : "few-labels.said", values};
  }
  return track.insight.message.empty() ? state.workspace.sentence() : track.insight.message;
}

}  // namespace

Message source_status(UiState& state) {
  const Data::State source = state.workspace.track().wanted().state;
  const Record& file = state.answers["src"];
  if (source == Data::State::failed) return {"problem.no_source"};
  if (source != Data::State::pending || file.empty()) return {};
  return {"table.status.reading", file};
}

void take_sample(Workspace& workspace, int size) {
  Scene scene = workspace.scene();
  std::vector<int> rows =
      RandomState(static_cast<std::uint32_t>(scene.seed)).permutation(scene.table().rows());
  rows.resize(size);
  std::ranges::sort(rows);
  scene.keep_rows(rows);
  workspace.edit(std::move(scene));
}

float narration_height(float width) {
  return width < 520 ? 68 : 50;
}

void draw_narration(Ui& ui, UiState& state, const Box& box, float spare) {
  Workspace& workspace = state.workspace;
  const Track& track = workspace.track();
  const Message message = narration_of(state);
  const bool alarming =
      message == track.problem && !message.empty() && workspace.table().rows() > 0;
  ui.paint.box(box, alarming ? ui.theme.warning : ui.theme.plot, 0);
  Box room = box.inset(14, 0);
  room.right -= spare;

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
      ui.texts.spans(unplayable ? Message{"step.before"}
                     : alarming ? with_control_name(ui.texts, workspace, message)
                                : message,
                     point_names(workspace.table()));
  const Paragraph text = shrunk_to_fit(ui.paint, spans, 14.5F, 11, room.inset(0, 2));
  ui.paint.push_clip(box);
  text.draw_centred(ui.paint, room, alarming ? ui.theme.warning_text : ui.theme.text);
  ui.paint.pop_clip();
  // Steps that play faster than they can be read out are not announced.
  const bool hurried =
      workspace.timeline.playing() && workspace.timeline.seconds_per_step(track) < 1;
  ui.expose({.id = "narration",
             .kind = "status",
             .label = text.plain(),
             .box = box,
             .disabled = hurried});
}

}  // namespace cp::inline ui
