#include "app/tools/plot_editor.hpp"

#include <algorithm>
#include <cmath>

#include "app/scene/point_edits.hpp"

namespace cp::inline app {
namespace {

constexpr float kClickSlop = 4;
constexpr double kSprayPerSecond = 70;

float distance(Pixel a, Pixel b) {
  return std::hypot(a.x - b.x, a.y - b.y);
}

float squared_distance_to_stroke(Pixel at, Pixel from, Pixel to) {
  const Pixel along{to.x - from.x, to.y - from.y};
  const Pixel offset{at.x - from.x, at.y - from.y};
  const float length = along.x * along.x + along.y * along.y;
  const float share =
      length > 0 ? std::clamp((offset.x * along.x + offset.y * along.y) / length, 0.0F, 1.0F) : 0;
  const Pixel away{offset.x - share * along.x, offset.y - share * along.y};
  return away.x * away.x + away.y * away.y;
}

bool under_stroke(Pixel at, Pixel from, Pixel to) {
  return squared_distance_to_stroke(at, from, to) <=
         PlotEditor::kEraseRadius * PlotEditor::kEraseRadius;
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

int PlotEditor::point_at(Pixel at, float reach) const {
  const Plotted& plotted = workspace_.plotted(model_);
  return nearest_row(*plotted.table->X, plotted.axes, camera, at, reach);
}

int PlotEditor::dragged_row() const {
  return action_ == Action::point && moved_ ? workspace_.table().row_of(held_) : -1;
}

Matrix PlotEditor::handles() const {
  if (action_ == Action::handle && moved_) return grabbed_;
  const Parameter* parameter = plot_parameter(workspace_.algorithm(model_));
  if (parameter == nullptr || workspace_.table().columns() > 2 || !workspace_.shows_table(model_) ||
      !workspace_.track(model_).outcome.prepared.direct() ||
      workspace_.scene().visible_axes() != Axes{})
    return {};
  // Placed ones are there even while there are too few points to fit.
  const Value& placed = workspace_.scene().models[model_].chosen[parameter->name];
  if (!placed.is_array()) return workspace_.track(model_).shot.frame.marks.handles;
  Matrix places(placed.matrix().rows, 2);
  for (int i = 0; i < places.rows; ++i)
    std::copy_n(placed.matrix().row(i), std::min(placed.matrix().cols, 2), places.row(i));
  return places;
}

void PlotEditor::set_handles(const Matrix& places) {
  const Spec& spec = workspace_.algorithm(model_);
  const Parameter* parameter = plot_parameter(spec);
  Scene scene = workspace_.scene();
  if (parameter == nullptr || scene.table->columns() > 2) return;
  Matrix rows(0, scene.table->columns());
  for (int i = 0; i < places.rows; ++i) rows.append_row(places.row(i));
  rows.empty() ? unchoose(scene.models[model_], *parameter)
               : choose(scene.models[model_], spec, *parameter, std::move(rows));
  workspace_.edit(std::move(scene));
}

// Dragging a centroid from where it is now starts again from all of their present places.
bool PlotEditor::grab_handle(Pixel at, float reach) {
  const Matrix starts = handles();
  Matrix centres(0, 2);
  for (const Centre& centre : workspace_.track(model_).shot.frame.marks.centres)
    centres.append_row(centre.at.data());
  for (const Matrix* places : {&starts, static_cast<const Matrix*>(&centres)}) {
    held_ = places->rows == starts.rows ? nearest_row(*places, {}, camera, at, reach + 4) : -1;
    if (held_ < 0) continue;
    grabbed_ = *places;
    held_from_ = camera.to_screen({grabbed_(held_, 0), grabbed_(held_, 1)});
    return true;
  }
  return false;
}

void PlotEditor::press(Tool tool, Pixel at, float reach) {
  tool_ = tool;
  start_ = last_ = at;
  moved_ = false;
  action_ = Action::pan;
  workspace_.set_gesture(true);
  if (tool == Tool::spray) {
    action_ = Action::spray;
    spray_owed_ = 4;
    spray(at, 0);
  } else if (tool == Tool::erase) {
    action_ = Action::erase;
    erase(at, at);
  } else if (tool == Tool::brush) {
    action_ = Action::brush;
    paint(at, at);
  } else if (tool == Tool::probe) {
    action_ = Action::probe;
    probe(at);
  } else if (tool == Tool::select) {
    held_ = point_at(at, reach);
  } else if (tool != Tool::pan && grab_handle(at, reach)) {
    action_ = Action::handle;
  } else if (const int row = point_at(at, reach);
             row >= 0 && (tool == Tool::add || tool == Tool::move)) {
    action_ = Action::point;
    held_ = workspace_.table().ids[row];
    held_from_ = camera.to_screen(workspace_.table().place(row, workspace_.scene().visible_axes()));
  }
}

void PlotEditor::drag(Pixel to, double seconds) {
  if (action_ == Action::spray) spray(to, seconds);
  moved_ = moved_ || distance(to, start_) > kClickSlop;
  if (!moved_ || distance(to, last_) == 0) return;
  const Place place = camera.snap({held_from_.x + to.x - start_.x, held_from_.y + to.y - start_.y});
  if (action_ == Action::pan) {
    camera.pan({to.x - last_.x, to.y - last_.y});
  } else if (action_ == Action::erase) {
    erase(last_, to);
  } else if (action_ == Action::brush) {
    paint(last_, to);
  } else if (action_ == Action::probe) {
    probe(to);
  } else if (action_ == Action::handle) {
    grabbed_(held_, 0) = place.x;
    grabbed_(held_, 1) = workspace_.table().columns() > 1 ? place.y : 0;
    set_handles(grabbed_);
  } else if (const int row = dragged_row(); row >= 0) {
    Scene scene = workspace_.scene();
    scene.set_points(with_moved(*scene.table, row, place, scene.visible_axes()));
    workspace_.edit(std::move(scene));
  }
  last_ = to;
}

void PlotEditor::click() {
  const Place place = camera.snap(start_);
  if (tool_ == Tool::add) add({&place, 1});
  if (tool_ == Tool::select) toggle_selected(workspace_.track(model_).selected, held_);
  const Parameter* parameter = plot_parameter(workspace_.algorithm(model_));
  if (tool_ != Tool::starts || parameter == nullptr) return;
  // The first click replaces the starts that the algorithm picked.
  const bool placed = workspace_.scene().models[model_].chosen[parameter->name].is_array();
  if (placed && action_ == Action::handle) return;
  Matrix places = placed ? handles() : Matrix();
  places.cols = 2;
  places.append_row(Point{place.x, place.y}.data());
  set_handles(places);
}

void PlotEditor::release() {
  if (pressed() && !moved_) click();
  action_ = Action::none;
  workspace_.set_gesture(false);
}

void PlotEditor::cancel() {
  if (pressed()) workspace_.cancel_gesture();
  action_ = Action::none;
}

void PlotEditor::add(std::span<const Place> places) {
  Scene scene = workspace_.scene();
  const int rows = scene.table->rows() + count(places);
  if (rows > kMaxPoints) {
    return workspace_.complain(
        "points",
        {Error::kTooLarge, {"problem.too_many_points", {{"rows", rows}, {"limit", kMaxPoints}}}});
  }
  scene.set_points(with_added(*scene.table, places, scene.visible_axes()));
  workspace_.edit(std::move(scene));
}

void PlotEditor::spray(Pixel at, double seconds) {
  std::vector<Place> places;
  for (spray_owed_ += std::min(seconds, 0.1) * kSprayPerSecond; spray_owed_ >= 1; --spray_owed_) {
    const auto scatter = [this] {
      return static_cast<float>(random_.normal(0, kSprayRadius / 2.2));
    };
    places.push_back(camera.snap({at.x + scatter(), at.y + scatter()}));
  }
  if (!places.empty()) add(places);
}

void PlotEditor::probe(Pixel at) {
  const Place place = camera.snap(at);
  workspace_.presentation.panel_options.set(kProbeOption, Matrix(1, 2, {place.x, place.y}));
}

void PlotEditor::paint(Pixel from, Pixel to) {
  Scene scene = workspace_.scene();
  const Table& table = *scene.table;
  const Plotted& plotted = workspace_.plotted(model_);
  std::vector<int> rows;
  for (int i = 0; i < table.rows(); ++i) {
    if ((table.classes.empty() ? -1 : table.classes[i]) != brush &&
        under_stroke(camera.to_screen(plotted.place(i)), from, to))
      rows.push_back(i);
  }
  if (rows.empty()) return;
  scene.set_points(with_class(table, rows, brush));
  workspace_.edit(std::move(scene));
}

void PlotEditor::erase(Pixel from, Pixel to) {
  const auto spared = [&](Place place) { return !under_stroke(camera.to_screen(place), from, to); };
  Scene scene = workspace_.scene();
  std::vector<int> kept;
  const Axes axes = scene.visible_axes();
  for (int i = 0; i < scene.table->rows(); ++i) {
    if (spared(scene.table->place(i, axes))) kept.push_back(i);
  }
  if (count(kept) < scene.table->rows()) {
    scene.set_points(with_only(*scene.table, kept));
    workspace_.edit(scene);
    keep_selected(workspace_.track(model_).selected, kept);
  }

  const Parameter* parameter = plot_parameter(workspace_.algorithm(model_));
  if (parameter == nullptr || !scene.models[model_].chosen[parameter->name].is_array()) return;
  const Matrix starts = handles();
  Matrix left(0, 2);
  for (int i = 0; i < starts.rows; ++i) {
    if (spared({starts(i, 0), starts(i, 1)})) left.append_row(starts.row(i));
  }
  if (left.rows < starts.rows) set_handles(left);
}

}  // namespace cp::inline app
