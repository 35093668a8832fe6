#include "app/client/workspace.hpp"

#include <algorithm>

#include "app/scene/novelty.hpp"

namespace cp::inline app {
namespace {

bool same_source(const Scene& a, const Scene& b) {
  return a.source == b.source && a.seed == b.seed;
}

bool same_pipeline(const Scene& a, const Scene& b) {
  return a.scale == b.scale && a.reduce == b.reduce && a.cluster_reduced == b.cluster_reduced &&
         a.axes == b.axes && a.sight == b.sight;
}

TablePtr generated_table(const Record& data, const Table& before) {
  const auto table = make_table(data["X"].shared_matrix(), data["y"].integers(), before);
  table->column_names = feature_names(data);
  table->name_classes(data["target_names"]);
  return table;
}

bool share_points(const Table& a, const Table& b) {
  return a.rows() == 0 || b.rows() == 0 ||
         (a.ids.front() <= b.ids.back() && b.ids.front() <= a.ids.back());
}

}  // namespace

void Workspace::adopt(Scene next) {
  if (next == scene_) return;
  const bool new_points = next.table != scene_.table || next.source != scene_.source;
  const bool new_input = new_points || next.seed != scene_.seed || !same_pipeline(next, scene_) ||
                         next.first_novel_id != scene_.first_novel_id ||
                         judges_novelty(next, catalogue) != judges_novelty(scene_, catalogue) ||
                         photo_settings(next) != photo_settings(scene_);
  if (in_photo(next) != in_photo(scene_)) track().clear();
  if (next.table != scene_.table || !same_source(next, scene_)) table_current_ = false;
  if (!share_points(*next.table, table()) || next.visible_axes() != scene_.visible_axes())
    ++data_serial;
  tracks_.resize(next.models.size());
  for (int model = 0; model < count(tracks_); ++model) {
    if (next.generated() && next.source.id != scene_.source.id) tracks_[model].forget_colours();
    if (!new_input && model < count(scene_.models) && next.models[model] == scene_.models[model])
      continue;
    tracks_[model].invalidate();
    timeline.pause();
  }
  scene_ = std::move(next);
  losses_ = 0;
  // A value that a control refused was meant for the scene before.
  complaints.erase("typed");
  events.push_back({"change"});
}

void Workspace::edit(Scene next) {
  if (next == scene_) return;
  if (!gesture_edited_) history_.remember(scene_);
  gesture_edited_ = in_gesture_;
  adopt(std::move(next));
}

void Workspace::open(Scene scene) {
  history_ = {};
  gesture_edited_ = false;
  adopt(std::move(scene));
  ++data_serial;
}

void Workspace::set_gesture(bool active) {
  in_gesture_ = active;
  gesture_edited_ = gesture_edited_ && active;
}

void Workspace::cancel_gesture() {
  if (gesture_edited_ && history_.can_undo()) adopt(history_.retract());
  set_gesture(false);
}

void Workspace::fill_in(Request& request) {
  if (in_photo(scene_)) {
    const Scene& fitted = asked_[request.model] = photo.stand_in(scene_);
    request.algorithm = fitted.models[0];
    request.seed = scene_.seed;
    if (std::exchange(sent_, fitted.table) != fitted.table) request.points = fitted.table->X;
    return;
  }
  request.algorithm = scene_.models[request.model];
  // A generator's points may be yet to come, and are all trained on.
  if (judges_novelty(scene_, catalogue))
    request.index = scene_.generated() ? kMaxPoints : training_rows(scene_);
  request.seed = scene_.seed;
  request.axes = scene_.axes;
  request.scale = scene_.scale;
  request.reduce = scene_.reduce;
  request.cluster_reduced = scene_.cluster_reduced;
  request.sight = scene_.sight;
  request.generated = scene_.generated();
  request.column_names = table().column_names;
  if (!scene_.reduce.id.empty()) request.classes = table().classes;
  if (scene_.generated() && !table_current_) {
    request.source = scene_.source;
    sent_ = nullptr;
  } else if (sent_ != scene_.table) {
    request.points = table().X;
    sent_ = scene_.table;
  }
  asked_[request.model] = scene_;
}

std::vector<Request> Workspace::poll(double now) {
  timeline.tick(track(), now);
  std::vector<Request> requests;
  if (photo_settings(scene_)["photo"] != photo.source && in_photo(scene_)) return requests;
  for (int model = 0; model < count(tracks_); ++model) {
    while (std::optional<Request> request = tracks_[model].due(now, tickets_ + 1)) {
      ++tickets_;
      request->model = model;
      if (request->lane == Lane::fit) fill_in(*request);
      requests.push_back(std::move(*request));
    }
  }
  return requests;
}

void Workspace::receive(Reply reply) {
  if (reply.model >= count(tracks_) || !track(reply.model).expects(reply)) return;
  Track& target = track(reply.model);
  Scene& asked = asked_[reply.model];
  if (!reply.generated.is_none()) {
    const Record& data = reply.generated.record();
    const bool wanted = scene_.generated() && !table_current_;
    const bool shared = table_current_ && same_source(asked, scene_);
    asked.table = shared ? scene_.table : generated_table(data, table());
    // Points from a moment ago are shown too, so that the picture follows a slider.
    if (wanted) {
      scene_.table = asked.table;
      table_current_ = same_source(asked, scene_);
      ++data_serial;
    }
  }
  const int results = target.result_serial;
  const int shots = target.shot_serial;
  if (reply.lane == Lane::fit && reply.progress == 1) losses_ = 0;
  const int model = reply.model;
  // A detector's labels mean the same in every fit, so they take no colours from earlier ones.
  if (reply.lane == Lane::fit && algorithm(model).kind == Spec::Kind::detect)
    target.forget_colours();
  const PanelSpec* asker = target.answers.asker(reply);
  if (model == 0 && asker != nullptr && asker->fold != PanelSpec::Fold::none &&
      reply.progress == 1 && reply.problem.empty())
    events.push_back(answer_event(*asker, reply.panel));
  const Value places = target.outcome.prepared.places;
  target.receive(std::move(reply), asked);
  if (target.outcome.prepared.places != places) ++data_serial;

  if (model != 0 || target.fitting()) return;
  if (!target.problem.empty()) {
    if (target.result_serial != results)
      events.push_back({"error", {{"code", target.problem_code}}, target.problem});
    return;
  }
  if (target.result_serial != results) events.push_back({"result", target.outcome.attributes});
  if (target.shot_serial != shots) events.push_back(step_event(target.shot, target.steps));
}

void Workspace::engine_lost(bool failed) {
  constexpr int kMostLosses = 2;
  sent_ = nullptr;
  losses_ = failed ? losses_ + 1 : 0;
  for (Track& each : tracks_) {
    if (losses_ <= kMostLosses) {
      each.restart();
    } else {
      each.fail({"problem.engine"}, "internal");
    }
  }
  if (losses_ > kMostLosses)
    events.push_back({"error", {{"code", "internal"}}, {"problem.engine"}});
}

bool Workspace::settled() const {
  return std::ranges::all_of(tracks_, &Track::answered);
}

bool Workspace::needs_polling() const {
  return timeline.playing() || std::ranges::any_of(tracks_, &Track::waiting);
}

}  // namespace cp::inline app
