#include "features/export/slide.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include "features/compare/compare.hpp"
#include "features/explore/figure.hpp"
#include "ui/charts/gallery.hpp"
#include "ui/controls/mark_legend.hpp"
#include "ui/draw/raster.hpp"
#include "ui/draw/svg_painter.hpp"
#include "ui/plot/notes.hpp"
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

Slide::Slide(UiState& state, Pixel size) : state_(state), workspace_(state.workspace), size_(size) {
  for (int model = 0; model < count(workspace_.scene().models); ++model)
    plots_.emplace_back(state.workspace, model).share_view(state.plot);
}

void Slide::draw(Painter& paint, const Ui& screen, double moment, bool at_once) {
  Mirror unused;
  Ui ui{paint, screen.theme, screen.texts, unused};
  ui.paper = true;
  Box rest{0, 0, size_.x, size_.y};
  paint.box(rest, ui.theme.plot, 0);
  const Track& track = workspace_.track();
  if (std::exchange(shot_serial_, track.shot_serial) != track.shot_serial) clock_ += 2;
  // An undo may have taken models away since the slide was made.
  while (count(plots_) > count(workspace_.scene().models)) plots_.pop_back();
  description_ = ui.texts.plain(
      {"export.described",
       {{"rows", workspace_.table().rows()}, {"algorithm", workspace_.algorithm().id + ".title"}}});
  const auto write = [&](const std::vector<Span>& spans, const Box& box, float size) {
    const Paragraph text = shrunk_to_fit(paint, spans, size, 11, box);
    text.draw_centred(paint, box, ui.theme.text);
    description_ += ' ' + text.plain();
  };
  const bool alone = count(plots_) == 1;
  if (alone) {
    const Fold figure = figure_of(workspace_).value_or(Fold{});
    const auto charts =
        figure.id.empty() ? std::span<const Chart>() : figure_charts(workspace_, figure);
    Message sentence = count(charts) == 1 && figure.spec != nullptr && !charts[0].caption.empty()
                           ? charts[0].caption
                           : workspace_.sentence();
    // A picture has no buttons to press.
    if (sentence.key == "step.start") sentence = {"step.before"};
    if (!charts.empty()) description_ += ' ' + ui.texts["panel." + figure.id] + '.';
    write(ui.texts.spans(sentence, point_names(workspace_.table())),
          rest.cut_bottom(58).inset(18, 0), size_.x < 900 ? 15 : 17);
    if (!charts.empty()) {
      const bool whole = workspace_.presentation.controls.lists("no-plot");
      draw_chart_grid(ui, state_,
                      rest.cut_left(std::round(size_.x * (whole ? 1 : 0.64F))).inset(12, 8), charts,
                      figure.spec);
      if (whole) return;
    }
  }
  rest.cut_top(4);
  draw_legend(ui, workspace_, rest.cut_top(legend_height(rest)).inset(14, 0));
  const int columns = columns_for(count(plots_), rest);
  const int rows = (count(plots_) + columns - 1) / columns;
  const Pixel cell{rest.width() / columns, rest.height() / rows};
  Box row;
  for (int model = 0; model < count(plots_); ++model) {
    if (model % columns == 0) row = rest.cut_top(cell.y);
    Box box = row.cut_left(cell.x).inset(alone ? 0 : 4, 0);
    if (!alone) write(model_title(ui.texts, workspace_, model), box.cut_top(42).inset(8, 0), 14);
    Plot& plot = *std::next(plots_.begin(), model);
    plot.draw_colour_legend(ui, box);
    const Picture picture = plot.pose(ui, box, clock_, moment);
    picture.draw(paint, ui.theme, at_once ? nullptr : &plot.clouds());
    if (model > 0) continue;
    for (const std::string& note : spoken_notes(ui.texts, picture)) description_ += ' ' + note;
  }
}

// The screen's painter is lent a draw list that is rasterised at once, and never shown.
Record Slide::photograph(Ui& ui, float ratio, double moment) {
  ImDrawList list(ImGui::GetDrawListSharedData());
  list._ResetForNewFrame();
  list._FringeScale = 1 / ratio;
  list.PushTexture(ImGui::GetIO().Fonts->TexRef);
  list.PushClipRect({}, {size_.x, size_.y});
  ImGuiWindow* window = ImGui::GetCurrentWindow();
  const ImRect clip = window->ClipRect;
  ImDrawList* const own = std::exchange(window->DrawList, &list);
  set_density(ratio);
  draw(ui.paint, ui, moment, false);
  set_density(ImGui::GetIO().DisplayFramebufferScale.x);
  window->DrawList = own;
  window->ClipRect = clip;

  surface_.reset(static_cast<int>(size_.x * ratio), static_cast<int>(size_.y * ratio), ratio);
  rasterise(list, surface_);
  ui.animating = ui.animating || surface_.unfinished;
  if (surface_.unfinished) return {};
  const auto* pixels = reinterpret_cast<const int*>(surface_.pixels.data());
  return {{"width", surface_.width},
          {"pixels", std::vector<int>(pixels, pixels + surface_.pixels.size())}};
}

std::string Slide::svg(Ui& ui) {
  SvgPainter paint(size_, ui.paint);
  draw(paint, ui, 1, true);
  return paint.finish();
}

Record Slide::described_svg(Ui& ui) {
  Record picture{{"svg", svg(ui)}};
  picture.set("description", description_);
  return picture;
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
    if (!state.answers.contains("gif")) return true;
    if (!state.error_of("gif").is_none() || taken == pictures) return false;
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
