#include "ui/controls/transport.hpp"

#include <array>

#include "texts/numbers.hpp"
#include "ui/widgets/button.hpp"
#include "ui/widgets/inputs.hpp"

namespace cp::inline ui {
namespace {

double next_speed(double speed) {
  constexpr std::array kSpeeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0};
  const auto* const next = std::upper_bound(kSpeeds.data(), kSpeeds.data() + kSpeeds.size(), speed);
  return speed < kSpeeds.back() ? *next : kSpeeds.front();
}

/// One width for all the steps of a story, so that Play stays under the pointer.
float main_width(const Ui& ui, const FitSpec& spec) {
  const bool reducer = spec.view.reducer_steps && !spec.pipeline.reduce.id.empty();
  const std::string prefix = (reducer ? spec.pipeline.reduce : spec.algorithm).id + ".next.";
  float width = std::max(ui.paint.width(ui.texts["transport.watch"], kBody),
                         ui.paint.width(ui.texts["step.finish"], kBody));
  for (char line = '1'; line <= '9'; ++line) {
    if (ui.texts.has(prefix + line))
      width = std::max(width, ui.paint.width(ui.texts[prefix + line], kBody));
  }
  return std::ceil(width) + 20;
}

}  // namespace

void draw_transport(Ui& ui, Workspace& workspace, Box row) {
  Timeline& timeline = workspace.timeline;
  Track& track = workspace.track();
  double& speed = workspace.presentation.speed;
  const int step = track.step();
  const bool tight = row.width() < 560;
  const bool narrow = row.width() < 420;
  const auto button = [&](const std::string& id, Icon icon, bool enabled) {
    return Button{.id = id,
                  .label = ui.texts["transport." + id],
                  .icon = icon,
                  .icon_only = tight,
                  .enabled = enabled};
  };

  // The speed matters while playing, when on a phone it takes the place of Back.
  const Button faster{
      .id = "speed", .label = exact_number(speed) + "×", .tip = ui.texts["transport.speed"]};
  const Button back = button("back", tight ? Icon::back : Icon::none, step > 0);
  const Box first = row.cut_left(back.width(ui));
  if (narrow && timeline.playing()) {
    if (faster.draw(ui, first)) speed = next_speed(speed);
  } else if (back.draw(ui, first)) {
    timeline.seek(track, step - 1);
  }
  row.cut_left(kGap);
  const std::string& next = track.shot.caption.next;
  const Button main{.id = "step",
                    .label = ui.texts[next.empty() ? "transport.watch" : next],
                    .look = Button::Look::primary,
                    .enabled = track.steps > 0};
  if (main.draw(ui, row.cut_left(std::min(main_width(ui, track.wanted().spec),
                                          row.width() - 2 * ui.row - 30))))
    timeline.seek(track, step < track.steps ? step + 1 : 1);
  row.cut_left(kGap);
  Button play = timeline.playing() ? button("pause", Icon::pause, true)
                                   : button("play", Icon::play, track.steps > 0);
  play.id = "play";
  if (play.draw(ui, row.cut_left(tight ? play.width(ui) : 80))) timeline.toggle(track);
  row.cut_left(kGap);

  const std::string total = readable_number(track.steps);
  const std::string counter = readable_number(step) + " / " + total;
  const Button end{.id = "end",
                   .label = counter,
                   .look = Button::Look::quiet,
                   .tip = ui.texts["transport.end"],
                   .spoken = ui.texts["transport.end"]};
  const float counter_width =
      ui.paint.width(std::string(2 * total.size(), '0') + " / ", kBody) + 12;
  if (!narrow && end.draw(ui, row.cut_right(counter_width))) timeline.seek(track, kLastStep);
  const Box last =
      row.cut_right(narrow || (!timeline.playing() && speed == 1) ? 0 : 52).inset(2, 0);
  const Slider scrubber{"timeline",
                        ui.texts["transport.timeline"],
                        {0, 1.0 * track.steps, false, true},
                        track.steps > 0 ? std::optional(1.0 * step) : std::nullopt,
                        counter};
  if (const auto moved = scrubber.draw(ui, row.inset(4, 0)); moved && track.steps > 0)
    timeline.seek(track, static_cast<int>(*moved));
  if (last.width() > 0 && faster.draw(ui, last)) speed = next_speed(speed);
}

}  // namespace cp::inline ui
