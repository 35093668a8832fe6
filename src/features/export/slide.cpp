#include "features/export/slide.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include "features/compare/compare.hpp"
#include "ui/draw/raster.hpp"
#include "ui/draw/svg_painter.hpp"
#include "ui/widgets/paragraph.hpp"

namespace cp::inline features {
namespace {

constexpr int kMostStops = 100;
constexpr int kMostGlidingStops = 24;
constexpr int kGlidePictures = 5;

void set_density(float ratio) {
  for (ImFont* font : ImGui::GetIO().Fonts->Fonts) font->CurrentRasterizerDensity = ratio;
}

}  // namespace

Slide::Slide(UiState& state) : workspace_(state.workspace) {
  for (int model = 0; model < count(workspace_.scene().models); ++model)
    plots_.emplace_back(state.workspace, model).share_view(state.plot);
}

void Slide::draw(Painter& paint, const Ui& ui, double moment, bool at_once) {
  Box rest{0, 0, kSize.x, kSize.y};
  paint.box(rest, ui.theme.plot, 0);
  const Track& track = workspace_.track();
  if (std::exchange(shot_serial_, track.shot_serial) != track.shot_serial) clock_ += 2;
  // An undo may have taken models away since the slide was made.
  while (count(plots_) > count(workspace_.scene().models)) plots_.pop_back();
  const bool alone = count(plots_) == 1;
  const int columns = columns_for(count(plots_), rest);
  const int rows = (count(plots_) + columns - 1) / columns;
  Box row;
  for (int model = 0; model < count(plots_); ++model) {
    if (model % columns == 0) row = rest.cut_top(kSize.y / rows);
    Box box = row.cut_left(kSize.x / columns).inset(alone ? 0 : 4, 0);
    const Box words = (alone ? box.cut_bottom(58) : box.cut_top(42)).inset(alone ? 18 : 8, 0);
    Plot& plot = *std::next(plots_.begin(), model);
    plot.pose(box, ui.theme, clock_, moment)
        .draw(paint, ui.theme, at_once ? nullptr : &plot.clouds());
    const Paragraph text(
        paint,
        alone ? ui.texts.spans(track.shot.caption.message, point_names(workspace_.table()))
              : model_title(ui.texts, workspace_, model),
        {alone ? 17.0F : 14.0F}, words.width());
    text.draw(paint, {words.left, std::round(words.centre().y - text.height() / 2)}, ui.theme.text);
  }
}

// The screen's painter is lent a draw list that is rasterised at once, and never shown.
Record Slide::photograph(Ui& ui, float ratio, double moment) {
  ImDrawList list(ImGui::GetDrawListSharedData());
  list._ResetForNewFrame();
  list._FringeScale = 1 / ratio;
  list.PushTexture(ImGui::GetIO().Fonts->TexRef);
  list.PushClipRect({}, {kSize.x, kSize.y});
  ImGuiWindow* window = ImGui::GetCurrentWindow();
  const ImRect clip = window->ClipRect;
  ImDrawList* const own = std::exchange(window->DrawList, &list);
  set_density(ratio);
  draw(ui.paint, ui, moment, false);
  set_density(ImGui::GetIO().DisplayFramebufferScale.x);
  window->DrawList = own;
  window->ClipRect = clip;

  surface_.reset(static_cast<int>(kSize.x * ratio), static_cast<int>(kSize.y * ratio), ratio);
  rasterise(list, surface_);
  ui.animating = ui.animating || surface_.unfinished;
  if (surface_.unfinished) return {};
  const auto* pixels = reinterpret_cast<const int*>(surface_.pixels.data());
  return {{"width", surface_.width},
          {"pixels", std::vector<int>(pixels, pixels + surface_.pixels.size())}};
}

std::string Slide::svg(Ui& ui) {
  SvgPainter paint(kSize, ui.paint);
  draw(paint, ui, 1, true);
  return paint.finish();
}

Recording::Recording(UiState& state)
    : slide(state),
      result_serial(state.workspace.track().result_serial),
      step_before(state.workspace.track().step()),
      stops(std::min(state.workspace.track().steps, kMostStops)),
      glide(stops <= kMostGlidingStops ? kGlidePictures : 1),
      pictures(1 + stops * glide) {}

bool Recording::advance(Ui& ui, UiState& state) {
  Workspace& workspace = state.workspace;
  Track& track = workspace.track();
  if (track.result_serial != result_serial || track.fitting()) return false;
  if (taken > 0) {
    const auto answer = state.answers.find("gif");
    if (answer == state.answers.end()) return true;
    if (answer->second.has("error") || taken == pictures) return false;
  }
  const int stop = (taken + glide - 1) / glide;
  workspace.timeline.seek(track, static_cast<int>(std::lround(1.0 * stop * track.steps / stops)));
  if (!track.settled()) return true;

  const int left = stop * glide - taken;
  Record picture = slide.photograph(ui, 1, 1 - 1.0 * left / glide);
  if (picture.empty()) return true;
  const double pause = std::min(1600.0, 20'000.0 / stops) / workspace.presentation.speed;
  picture.set("first", taken == 0);
  picture.set("last", ++taken == pictures);
  picture.set("delay", taken == pictures ? 3000 : left > 0 ? 70 : std::clamp(pause, 30.0, 9e3));
  picture.set("name", track.algorithm + ".gif");
  state.request("gif", std::move(picture));
  return true;
}

}  // namespace cp::inline features
