#include "ui/plot/plot.hpp"

#include <imgui.h>

#include <numbers>

#include "app/view/window.hpp"
#include "core/clock.hpp"
#include "ui/on_demand.hpp"
#include "ui/plot/captions.hpp"
#include "ui/plot/column_colours.hpp"
#include "ui/plot/notes.hpp"
#include "ui/plot/questions.hpp"

namespace cp::inline ui {
namespace {

constexpr float kMouseReach = 9;
constexpr float kFingerReach = 20;

}  // namespace

bool Plot::suits(const PlotTool& tool) const {
  return workspace_.scene().data.state != Data::State::pending &&
         (!tool.needs_model || workspace_.track(model_).outcome.prepared.direct()) &&
         (!tool.needs_table || workspace_.shows_table(model_));
}

void Plot::fit_camera() {
  fitted_ = fitted_ || workspace_.scene().data.annotations.fixed();
  if (fitted_) fit_window(editor_.camera, workspace_, model_);
}

// An answer's two handles are a pivot and a direction from it. Dragging the knob that lies that way
// turns the projection line.
std::optional<Pixel> Plot::follow_knob(Ui& ui) {
  const Track& track = workspace_.track(model_);
  if (!track.shot.frame.positions.empty() || workspace_.plotted(model_).solid()) return {};
  for (const Marks* marks : track.answers.marks(workspace_.scene().data.table)) {
    const Matrix& ends = marks->handles;
    if (ends.rows != 2) continue;
    const Pixel pivot = editor_.camera.to_screen({ends(0, 0), ends(0, 1)});
    const double angle = std::atan2(ends(1, 1) - ends(0, 1), ends(1, 0) - ends(0, 0));
    const double arm = 0.3 * std::min(box_.width(), box_.height());
    const Pixel knob{static_cast<float>(pivot.x + arm * std::cos(angle)),
                     static_cast<float>(pivot.y - arm * std::sin(angle))};
    if (!box_.holds(knob)) continue;
    const Box box = around(knob, kFingerReach, kFingerReach);
    const Touch touch = ui.touch("line.knob", box);
    if (touch.held) {
      ui.grip = {.up = true, .down = true};
      const double degrees =
          std::atan2(pivot.y - touch.at.y, touch.at.x - pivot.x) * 180 / std::numbers::pi;
      workspace_.presentation.panel_options.set("line.angle",
                                                std::fmod(std::round(degrees) + 180, 180));
    }
    if (touch.hovered || touch.held) ui.cursor = "grab";
    ui.expose({.id = "line.knob", .kind = "text", .label = ui.texts["panel.line"], .box = box});
    return knob;
  }
  return {};
}

bool Plot::withholds(const PlotTool& tool) const {
  // Points cannot be placed in a step's own space.
  return (workspace_.presentation.readonly && tool.edits) || !suits(tool) ||
         !workspace_.track(model_).shot.frame.positions.empty();
}

std::optional<double> Plot::density_peak() const {
  // A detector's heat is a shade of its scores.
  const auto is_density = [&](int model) {
    return workspace_.algorithm(model).kind == Spec::Kind::cluster;
  };
  if (!is_density(model_)) return std::nullopt;
  double peak = 0;
  for (int model = 0; model < count(workspace_.scene().models); ++model) {
    if (model == model_ || !is_density(model)) continue;
    for (const double density : workspace_.track(model).shot.frame.marks.heat.values.data)
      peak = std::max(peak, density);
  }
  return peak;
}

Picture Plot::picture(std::span<const int> lit) const {
  return {workspace_.scene(),
          workspace_.track(model_),
          workspace_.presentation,
          motion_,
          editor_.camera,
          box_,
          drawn_starts(workspace_, model_),
          lit.empty() ? workspace_.scene().selection() : lit,
          regions_,
          workspace_.plotted(model_),
          axis_names_,
          density_peak(),
          pointed};
}

void Plot::follow_pointer(Ui& ui, const PlotTool& tool) {
  const Touch touch = ui.touch("plot" + std::to_string(model_), box_);
  const bool other_button = ImGui::IsMouseDown(ImGuiMouseButton_Right) || ImGui::GetIO().KeyShift;
  const bool solid =
      workspace_.plotted(model_).solid() && workspace_.track(model_).shot.frame.positions.empty();
  if (touch.began && solid && &tool == &kPanTool && !other_button) {
    turning_ = {touch.at, workspace_.presentation.turn};
  } else if (touch.began || (touch.hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right))) {
    // The view holds still from now on, so that points stay under the hand.
    fitted_ = false;
    by_pointer_ = true;
    key_cursor_.reset();
    editor_.press(other_button ? kPanTool : tool, touch.at, ui.finger ? kFingerReach : kMouseReach);
  }
  if (!touch.held) turning_.reset();
  if (turning_ && ImGui::IsMousePosValid()) {
    const auto& [from, turn] = *turning_;
    workspace_.presentation.turn = turn.moved((touch.at.x - from.x) / 2, (touch.at.y - from.y) / 2);
  }
  if (by_pointer_) {
    if (ImGui::IsMousePosValid()) editor_.drag(touch.at, ui.now - last_time_);
    by_pointer_ = ImGui::IsAnyMouseDown();
    if (!by_pointer_) editor_.release();
    ui.animating = ui.animating || editor_.continuous();
  }
  if (editor_.holding()) ui.grip = {.up = true, .down = true};
  last_time_ = ui.now;
  pointer_ = touch.hovered || by_pointer_ ? std::optional(touch.at) : std::nullopt;

  const std::optional<Pixel> at = pointer_ ? pointer_ : key_cursor_;
  if (at) editor_.hover(tool, key_cursor_.value_or(*at));
  const Track& track = workspace_.track(model_);
  if (!track.fitting() && std::exchange(step_, track.wanted_step()) != track.wanted_step())
    resting_ = at;
  if (resting_ != at) resting_.reset();
  const bool looking =
      at && !resting_ && !turning_ && tool.drag == nullptr && !workspace_.timeline.playing();
  const int row = !looking            ? -1
                  : editor_.pressed() ? editor_.dragged_row()
                                      : picture().row_at(*at, kMouseReach);
  workspace_.track(model_).hover(row);
  if (!pointer_) return;
  const bool grabs = tool.click == nullptr && tool.drag == nullptr;
  ui.cursor = grabs ? (editor_.pressed() ? "grabbing" : "grab") : "crosshair";
}

void Plot::draw_cursor(Ui& ui, Pixel at, const PlotTool& tool, bool keyboard) const {
  ui.paint.push_clip(box_);
  if (tool.ring > 0) ui.paint.ring(at, tool.ring, ui.theme.muted, 1.2F);
  if (keyboard) {
    ui.paint.segment({at.x - 11, at.y}, {at.x + 11, at.y}, ui.theme.link, 2);
    ui.paint.segment({at.x, at.y - 11}, {at.x, at.y + 11}, ui.theme.link, 2);
  }
  ui.paint.pop_clip();
}

double Plot::frame_began(double now) {
  if (std::exchange(frame_, now) != now) frame_began_ = now_ms();
  return frame_began_;
}

void Plot::draw_lasso(Ui& ui) const {
  std::vector<Pixel> line;
  line.reserve(editor_.lasso().size());
  for (const Place corner : editor_.lasso()) line.push_back(editor_.camera.to_screen(corner));
  if (count(line) < 2) return;
  ui.paint.push_clip(box_);
  ui.paint.line(line, ui.theme.link, 1.8F, false);
  ui.paint.dashes(line.back(), line.front(), ui.theme.link, 1.2F);
  ui.paint.pop_clip();
}

void Plot::draw_colour_legend(const Ui& ui, Box& box) {
  const Presentation& presentation = workspace_.presentation;
  if (presentation.by_class || presentation.colour_column.empty()) return column_colours_.reset();
  on_demand<colour_by_column>(ui, workspace_.table(), presentation.colour_column,
                              model_ == 0 ? "colours" : "colours." + std::to_string(model_),
                              column_colours_, box);
}

void Plot::draw(Ui& ui, Box box, const PlotTool& wanted, std::span<const int> lit) {
  const double began = frame_began(ui.now);
  if (!std::exchange(captioned, false)) draw_pipeline_strip(ui, workspace_, model_, box);
  wanted.shows_classes ? column_colours_.reset() : draw_colour_legend(ui, box);
  axis_names_ = axis_names(ui.texts, workspace_, model_);
  const PlotTool& tool = withholds(wanted) ? kPanTool : wanted;
  box_ = box;
  editor_.camera.resize(inside_axes(box));
  if (data_serial_ != workspace_.data_serial && !editor_.pressed()) fitted_ = true;
  data_serial_ = workspace_.data_serial;
  fit_camera();
  const std::string id = model_ == 0 ? "plot" : "plot." + std::to_string(model_);
  if (ui.mirror.focus != id && key_cursor_) {
    key_cursor_.reset();
    editor_.release();
  }
  const std::optional<Pixel> knob = follow_knob(ui);
  follow_pointer(ui, tool);
  if (workspace_.scene().data.annotations.fixed()) fit_camera();
  probed_ = ask_about_points(workspace_, model_);
  regions_ = ask_for_regions(workspace_, model_, editor_.camera, box);

  const Track& track = workspace_.track(model_);
  const Timeline& timeline = workspace_.timeline;
  const double each = timeline.seconds_per_step(track);
  const double seconds =
      timeline.playing() ? std::min(each, 0.65 / workspace_.presentation.speed) : 0.6;
  motion_.follow(track, workspace_.scene().data.table, ui.theme, ui.now,
                 ui.reduced_motion ? 0 : seconds,
                 tool.shows_classes || workspace_.presentation.by_class, column_colours_);
  ui.animating = ui.animating || motion_.moving();
  clouds_.late = now_ms() - began;
  picture(lit).draw(ui.paint, ui.theme, &clouds_);
  pointed = -1;
  draw_lasso(ui);
  if (track.overdue() && track.steps > 0) ui.paint.box(box, faded(ui.theme.plot, 0.6), 0);
  if (knob) {
    ui.paint.disc(*knob, 10, ui.theme.plot);
    ui.paint.disc(*knob, 8, ui.theme.accent);
  }
  if (const auto at = key_cursor_ ? key_cursor_ : pointer_) {
    draw_cursor(ui, *at, tool, key_cursor_.has_value());
    if (!editor_.pressed()) draw_row_card(ui, workspace_.table(), track.hovered(), box, *at);
  }

  const Place place = editor_.camera.snap(key_cursor_.value_or(Pixel{}));
  const Message label{&tool == &kPanTool ? "plot.fixed" : "plot.editable",
                      {{"rows", workspace_.table().rows()}}};
  ui.expose({.id = id, .kind = "plot", .label = ui.texts.plain(label), .box = box});
  int number = 0;
  for (std::string& sentence : spoken_notes(ui.texts, picture()))
    ui.expose({.id = id + ".note." + std::to_string(++number),
               .kind = "text",
               .label = std::move(sentence)});
  if (key_cursor_)
    ui.expose(
        {.id = id + ".cursor", .kind = "status", .label = show(Point{place.x, place.y}, true)});
}

Picture Plot::pose(const Ui& ui, const Box& box, double start, double moment) {
  axis_names_ = axis_names(ui.texts, workspace_, model_);
  box_ = box;
  editor_.camera.resize(inside_axes(box));
  fit_camera();
  for (const double now : {start, start + moment})
    motion_.follow(workspace_.track(model_), workspace_.scene().data.table, ui.theme, now, 1,
                   workspace_.presentation.by_class, column_colours_);
  return picture();
}

bool Plot::share_view(const Plot& other) {
  const Camera own = std::exchange(editor_.camera, Camera(other.camera()));
  editor_.camera.resize(own.box());
  fitted_ = other.fitted_;
  data_serial_ = other.data_serial_;
  const Camera& now = camera();
  return !fitted_ && (now.centre().x != own.centre().x || now.centre().y != own.centre().y ||
                      std::abs(now.scale() / own.scale() - 1) > 1e-3);
}

void Plot::pinch(Pixel about, double factor, Pixel by) {
  editor_.cancel();
  turning_.reset();
  by_pointer_ = false;
  fitted_ = false;
  editor_.camera.zoom(factor, about);
  editor_.camera.pan(by);
}

bool Plot::key(std::string_view code, bool shift, const PlotTool& wanted) {
  const PlotTool& tool = withholds(wanted) ? kPanTool : wanted;
  Pixel at = key_cursor_.value_or(editor_.camera.box().centre());
  if (code.starts_with("Arrow")) {
    const float stride = shift ? 40 : 8;
    const Pixel by{code == "ArrowLeft"    ? -stride
                   : code == "ArrowRight" ? stride
                                          : 0,
                   code == "ArrowUp"     ? -stride
                   : code == "ArrowDown" ? stride
                                         : 0};
    if (&tool == &kPanTool && workspace_.plotted(model_).solid()) {
      workspace_.presentation.turn = workspace_.presentation.turn.moved(by.x, by.y);
      return true;
    }
    // At the edge the ground moves instead.
    const bool within = box_.inset(12, 12).holds({at.x + by.x, at.y + by.y});
    within ? void(at = {at.x + by.x, at.y + by.y}) : editor_.camera.pan({-by.x, -by.y});
    if (editor_.pressed()) editor_.drag(at, 0);
  } else if (code == "Enter" || code == "NumpadEnter") {
    // To move something, one press takes it and the next puts it down.
    const bool holding = editor_.pressed();
    if (!holding) editor_.press(tool, at, kFingerReach);
    const bool lasts = tool.enclose != nullptr ? shift : tool.grabs_points && tool.click == nullptr;
    if (holding || !lasts) editor_.release();
  } else if (code == "Escape" && editor_.pressed()) {
    editor_.cancel();
  } else if (code == "Escape" && !workspace_.scene().data.selected.empty()) {
    workspace_.toggle_selected(-1);
  } else if (code == "Escape" && !workspace_.scene().selection().empty()) {
    workspace_.select_rows({});
  } else if ((code == "KeyN" || code == "KeyP") && workspace_.table().rows() > 0) {
    const Table& table = workspace_.table();
    const int last = table.rows() - 1;
    key_row_ = code == "KeyN" ? (key_row_ >= last ? 0 : key_row_ + 1)
                              : (key_row_ <= 0 || key_row_ > last ? last : key_row_ - 1);
    at = editor_.camera.to_screen(workspace_.plotted(model_).place(key_row_));
    if (const Pixel middle = box_.centre(); !box_.holds(at)) {
      editor_.camera.pan({middle.x - at.x, middle.y - at.y});
      at = middle;
    }
    if (editor_.pressed()) editor_.drag(at, 0);
  } else if (code == "Equal" || code == "NumpadAdd" || code == "Minus" ||
             code == "NumpadSubtract") {
    editor_.camera.zoom(code == "Equal" || code == "NumpadAdd" ? 1.25 : 0.8, at);
  } else {
    return false;
  }
  key_cursor_ = at;
  fitted_ = false;
  return true;
}

}  // namespace cp::inline ui
