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

}  // namespace

void draw_transport(Ui& ui, Workspace& workspace, Box row) {
  Timeline& timeline = workspace.timeline;
  Track& track = workspace.track();
  const int step = track.step();
  const bool tight = row.width() < 560;
  const bool counted = row.width() >= 400;
  const auto button = [&](const std::string& id, Icon icon, bool enabled) {
    return Button{.id = id,
                  .label = ui.texts["transport." + id],
                  .icon = tight ? icon : Icon::none,
                  .icon_only = tight,
                  .enabled = enabled};
  };

  if (button("back", Icon::back, step > 0).at_left(ui, row)) timeline.seek(track, step - 1);
  Button play = button(timeline.playing() ? "pause" : "play", Icon::none, track.steps > 0);
  play.id = "play";
  play.icon = timeline.playing() ? Icon::pause : Icon::play;
  play.look = Button::Look::primary;
  if (play.draw(ui, row.cut_left(tight ? play.width(ui) : 88))) timeline.toggle(track);
  row.cut_left(kGap);
  if (button("step", Icon::step, track.steps > 0).at_left(ui, row))
    timeline.seek(track, step < track.steps ? step + 1 : 1);
  if (button("end", Icon::end, step < track.steps).at_left(ui, row))
    timeline.seek(track, kLastStep);

  const Box speed_box = row.cut_right(48);
  const std::string total = readable_number(track.steps);
  const std::string counter = readable_number(step) + " / " + total;
  row.cut_right(kGap + 2);
  if (counted) {
    const Box box =
        row.cut_right(ui.paint.width(std::string(2 * total.size(), '0') + " / ", kSmall) + 8);
    ui.paint.text({box.right, box.centre().y}, counter, ui.theme.muted, kSmall, kRight);
  }
  const Slider scrubber{"timeline",
                        ui.texts["transport.timeline"],
                        {0, 1.0 * track.steps, false, true},
                        track.steps > 0 ? std::optional(1.0 * step) : std::nullopt,
                        counter};
  if (const auto moved = scrubber.draw(ui, row.inset(4, 0)); moved && track.steps > 0)
    timeline.seek(track, static_cast<int>(*moved));
  const Button speed{.id = "speed",
                     .label = exact_number(workspace.presentation.speed) + "×",
                     .tip = ui.texts["transport.speed"]};
  if (speed.draw(ui, speed_box))
    workspace.presentation.speed = next_speed(workspace.presentation.speed);
}

}  // namespace cp::inline ui
