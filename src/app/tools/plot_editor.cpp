#include "app/tools/plot_editor.hpp"

#include <algorithm>
#include <cmath>

namespace cp::inline app {
namespace {

constexpr float kClickSlop = 4;
constexpr float kCentroidRadius = 13;

float distance(Pixel a, Pixel b) {
  return std::hypot(a.x - b.x, a.y - b.y);
}

/// Null unless the plot shows the very columns that the model's starts have.
const Parameter* start_parameter(const Workspace& workspace, int model) {
  const bool plain = workspace.table().columns() <= 2 && workspace.shows_table(model) &&
                     workspace.track(model).outcome.prepared.direct() &&
                     workspace.scene().visible_axes() == Axes{};
  return plain ? plot_parameter(workspace.algorithm(model)) : nullptr;
}

Matrix with_columns(const Matrix& rows, int columns) {
  Matrix places(rows.rows, columns);
  for (int i = 0; i < rows.rows; ++i)
    std::copy_n(rows.row(i), std::min(rows.cols, columns), places.row(i));
  return places;
}

/// Placed ones are there even while there are too few points to fit.
Matrix all_starts(const Workspace& workspace, int model) {
  const Matrix placed = placed_starts(workspace, model);
  const bool picked = placed.empty() && start_parameter(workspace, model) != nullptr;
  return picked ? workspace.track(model).shot.frame.marks.handles : placed;
}

}  // namespace

int nearest_row(const Matrix& X, Axes axes, const Camera& camera, Pixel at, float reach) {
  const Place place = camera.to_data(at);
  double least = std::pow(reach / camera.scale(), 2);
  int nearest = -1;
  const double* row = X.data.data();
  for (int i = 0; i < X.rows; ++i, row += X.cols) {
    const double dx = row[axes.x] - place.x;
    const double dy = (X.cols > 1 ? row[axes.y] : 0) - place.y;
    if (dx * dx + dy * dy > least) continue;
    least = dx * dx + dy * dy;
    nearest = i;
  }
  return nearest;
}

Matrix placed_starts(const Workspace& workspace, int model) {
  const Parameter* parameter = start_parameter(workspace, model);
  const Value placed =
      parameter != nullptr ? workspace.scene().models[model].chosen[parameter->name] : Value();
  return with_columns(placed.is_array() ? placed.matrix() : Matrix(), 2);
}

void place_starts(Workspace& workspace, int model, const Matrix& places) {
  const Parameter* parameter = start_parameter(workspace, model);
  if (parameter == nullptr) return;
  // Someone who is going through the steps is taken back to the start, not on to the result.
  Track& track = workspace.track(model);
  const int step = track.wanted_step();
  const bool stepping = step != kLastStep && (track.fitting() || step < track.steps);
  Scene scene = workspace.scene();
  places.empty() ? unchoose(scene.models[model], *parameter)
                 : choose(scene.models[model], workspace.algorithm(model), *parameter,
                          with_columns(places, scene.table().columns()));
  workspace.edit(std::move(scene));
  if (stepping) track.seek(std::min(step, 1));
}

Matrix drawn_starts(const Workspace& workspace, int model) {
  const Presentation& presentation = workspace.presentation;
  return !presentation.readonly && presentation.shows("trails") ? all_starts(workspace, model)
                                                                : Matrix();
}

int PlotEditor::dragged_row() const {
  return pressed() && hold_ == Hold::point && moved_ ? workspace_.table().row_of(held_) : -1;
}

// A press takes only what is drawn. A point with a name wins a tie with anything, a centroid hides
// the other points under it, and a start's diamond has to be clearly nearer than any point.
void PlotEditor::take_hold(Pixel at, float reach) {
  const Plotted& plotted = workspace_.plotted(model_);
  row_ = nearest_row(*plotted.table->X, plotted.axes, camera, at, reach);
  hold_ = Hold::ground;
  on_mark_ = false;
  float to_point = INFINITY;
  const bool named =
      workspace_.table().rows() <= kMostNamed && !point_names(workspace_.table()).empty();
  if (row_ >= 0 && tool_->grabs_points) {
    hold_ = Hold::point;
    held_ = workspace_.table().ids[row_];
    held_from_ = camera.to_screen(plotted.place(row_));
    to_point = distance(at, held_from_);
    on_mark_ = named && to_point < kCentroidRadius / 2;
  }
  if (!tool_->grabs_starts) return;
  const auto take = [&](const Matrix& places, float within) {
    const int row = within > 0 ? nearest_row(places, {}, camera, at, within) : -1;
    if (row < 0) return false;
    hold_ = Hold::start, held_ = row, starts_ = places, on_mark_ = true;
    held_from_ = camera.to_screen({places(row, 0), places(row, 1)});
    return true;
  };
  // Dragging a centroid from where it is now starts again from all of their present places.
  const Matrix centres = workspace_.track(model_).shot.frame.marks.centre_places();
  const float clear_of_point = std::min(reach + 4, to_point - 2);
  const bool movable = centres.rows == all_starts(workspace_, model_).rows;
  if (movable && take(centres, named ? clear_of_point : std::max(clear_of_point, kCentroidRadius)))
    return;
  take(drawn_starts(workspace_, model_), clear_of_point);
}

Stroke PlotEditor::stroke(Pixel from, Pixel to, double began) {
  return {workspace_, model_, camera,   from,       to,     began,
          seconds_,   row_,   on_mark_, true_class, random_};
}

void PlotEditor::press(const PlotTool& tool, Pixel at, float reach) {
  tool_ = &tool;
  start_ = last_ = at;
  moved_ = false;
  seconds_ = 0;
  workspace_.set_gesture(true);
  take_hold(at, reach);
  lasso_.assign(1, camera.to_data(at));
  if (tool.drag != nullptr) tool.drag(stroke(at, at, -1));
}

void PlotEditor::drag(Pixel to, double seconds) {
  if (!pressed()) return;
  const double began = std::exchange(seconds_, seconds_ + std::min(seconds, 0.1));
  moved_ = moved_ || distance(to, start_) > kClickSlop;
  if (!tool_->continuous && (!moved_ || distance(to, last_) == 0)) return;
  const Place place = camera.snap({held_from_.x + to.x - start_.x, held_from_.y + to.y - start_.y});
  if (tool_->drag != nullptr) {
    tool_->drag(stroke(last_, to, began));
  } else if (tool_->enclose != nullptr) {
    lasso_.push_back(camera.to_data(to));
  } else if (hold_ == Hold::ground) {
    camera.pan({to.x - last_.x, to.y - last_.y});
  } else if (hold_ == Hold::start) {
    starts_.set_row(held_, Point{place.x, place.y}.data());
    place_starts(workspace_, model_, starts_);
  } else if (const int row = dragged_row(); row >= 0) {
    Scene scene = workspace_.scene();
    scene.set_points(with_moved(scene.table(), row, place, scene.visible_axes()));
    workspace_.edit(std::move(scene));
  }
  last_ = to;
}

void PlotEditor::release() {
  if (pressed() && !moved_ && tool_->click != nullptr) tool_->click(stroke(start_, start_, 0));
  if (pressed() && moved_ && tool_->enclose != nullptr)
    tool_->enclose(stroke(start_, last_, 0), lasso_);
  tool_ = nullptr;
  workspace_.set_gesture(false);
}

void PlotEditor::cancel() {
  if (std::exchange(tool_, nullptr) != nullptr) workspace_.cancel_gesture();
}

void PlotEditor::hover(const PlotTool& tool, Pixel at) {
  if (!pressed() && tool.hover != nullptr) tool.hover(stroke(at, at, 0));
}

}  // namespace cp::inline app
