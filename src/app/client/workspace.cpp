#include "app/client/workspace.hpp"

#include <algorithm>

#include "app/scene/own_columns.hpp"
#include "protocol/referral.hpp"
#include "texts/verbatim.hpp"

namespace cp::inline app {
namespace {

FitInput input_of(const UiCatalogue& catalogue, const Scene& scene, int model) {
  const Data& data = scene.data;
  const bool judging = std::ranges::any_of(scene.models, [&](const Stage& each) {
    return find_spec(catalogue.algorithms, each.id)->kind == Spec::Kind::detect;
  });
  return {{scene.recipe(), scene.pipeline, scene.models[model], data.view, scene.seed,
           judging ? data.trained : 0},
          data.state,
          scene.given() ? data.table : nullptr,
          data.problem};
}

TablePtr generated_table(const Recipe& recipe, const Record& data) {
  const auto table = make_table(data["X"].shared_matrix(), data["y"].integers());
  table->schema = generated_columns(recipe, data);
  table->name_classes(data["target_names"]);
  table->recipe = recipe;
  if (const Value& file = data["file"]; !file.is_none())
    table->file = std::make_shared<KeptFile>(from_value<KeptFile>(file));
  if (const Value& own = data["own"]; !own.is_none())
    (table->file_columns = std::make_shared<FileColumns>())->take(own);
  return table;
}

}  // namespace

void Workspace::refresh(bool from_the_end) {
  const std::optional<Scene> other = stand_in ? stand_in(scene_) : std::nullopt;
  const Scene& fitted = other ? *other : scene_;
  tracks_.resize(fitted.models.size());
  for (int model = 0; model < count(tracks_); ++model) {
    FitInput input = input_of(catalogue, fitted, model);
    input.stands_in = other.has_value();
    if (Stage& scale = input.spec.pipeline.scale; scale.id.empty() && fitted.given() &&
                                                  takes_raw_points != nullptr &&
                                                  takes_raw_points(fitted))
      scale.id = kUnscaled;
    track(model).selected = fitted.data.selected;
    if (track(model).want(std::move(input)) && from_the_end) timeline.seek(track(model), kLastStep);
  }
}

void Workspace::adopt(Scene next) {
  // The points on show stay until a generator's have arrived, so the picture follows a slider.
  if (next.generated() && (next.table().recipe != next.recipe() || table().recipe == next.recipe()))
    next.data.table = scene_.data.table;
  const bool edited = !same_settings(next, scene_);
  if (next.table().lineage != table().lineage || next.visible_axes() != scene_.visible_axes())
    ++data_serial;
  scene_ = std::move(next);
  refresh(true);
  if (!edited) return;
  losses_ = 0;
  // A value that a control refused was meant for the scene before.
  complaints.erase("typed");
  events.push_back({"change"});
}

void Workspace::edit(Scene next) {
  if (next == scene_) return;
  // These name the columns and the cells of other data.
  if (has_other_data(scene_, next)) {
    presentation.colour_column.clear();
    presentation.rows = {.shown = presentation.rows.shown};
  }
  drop_outlived(catalogue, scene_, next);
  put(std::move(next));
}

void Workspace::put(Scene next) {
  next.tidy();
  if (!same_settings(next, scene_)) {
    if (!gesture_edited_) history_.remember(scene_);
    gesture_edited_ = in_gesture_;
  }
  adopt(std::move(next));
}

void Workspace::open(Scene scene) {
  history_ = {};
  adopt(std::move(scene));
  std::erase_if(events, [](const Event& event) { return event.type == "change"; });
}

void Workspace::resolve(Data data) {
  scene_.data = std::move(data);
  ++data_serial;
  refresh();
}

void Workspace::toggle_selected(int row) {
  std::vector<int>& selected = scene_.data.selected;
  if (std::erase(selected, row) == 0) {
    if (row < 0 || count(selected) == 2) selected.clear();
    if (row >= 0) selected.push_back(row);
  }
  refresh();
}

void Workspace::select_rows(std::vector<int> rows) {
  scene_.data.selection = rows.empty() ? Value() : Value(std::move(rows));
}

Message Workspace::sentence() const {
  const Shot& shot = track().shot;
  const Value& own = scene_.data.annotations.captions[std::to_string(shot.step)];
  const bool replaced = own.is_text() && track().steps > 0 && !track().wanted().stands_in;
  return replaced ? verbatim(own.text()) : shot.caption.message;
}

Presentation Workspace::shown() const {
  Presentation now = presentation;
  const bool at_end = !track().fitting() && track().step() == track().steps;
  now.start_step = at_end ? kLastStep : track().wanted_step();
  now.colours.clear();
  for (const Track& each : tracks_) now.colours.push_back(each.colour_numbers());
  return now;
}

void Workspace::set_gesture(bool active) {
  in_gesture_ = active;
  gesture_edited_ = gesture_edited_ && active;
}

void Workspace::cancel_gesture() {
  if (gesture_edited_ && history_.can_undo()) adopt(history_.retract());
  set_gesture(false);
}

void Workspace::add_points(FitRequest& request, int model) {
  FitInput& asked = track(model).asked;
  TablePtr& sent = lines_[is_apart(model) ? model : 0].sent;
  if (!asked.table && table().recipe == asked.spec.recipe) asked.table = scene_.data.table;
  request.generate = !asked.table;
  if (std::exchange(sent, asked.table) != asked.table && asked.table)
    request.points = asked.table->X;
  if (request.generate) return;
  request.columns = asked.table->schema;
  if (!asked.spec.pipeline.reduce.id.empty()) request.classes = asked.table->classes;
}

void Workspace::send_for_own_columns() {
  const std::shared_ptr<FileColumns>& file = table().file_columns;
  if (unread_ || !file || file->state != FileColumns::State::wanted) return;
  unread_ = file;
  events.push_back(
      {"request-own_columns", {{"reopen", table().file->whole}, {"own_lines", file->lines}}});
  events.back().raw = true;
}

void Workspace::receive_own_columns(const Value& columns) {
  if (unread_) std::exchange(unread_, nullptr)->take(columns);
}

std::vector<Request> Workspace::poll(double now) {
  const Value& selection = scene_.data.selection;
  // A generator's points may be yet to come.
  const bool arrived = !scene_.generated() || table().recipe == scene_.recipe();
  if (arrived && std::exchange(announced_, selection) != selection) {
    const std::span<const int> rows = scene_.selection();
    events.push_back({"selection", {{"rows", std::vector(rows.begin(), rows.end())}}});
  }
  timeline.tick(track(), now);
  std::vector<Request> requests;
  // A last request ends the session of a model that is gone.
  for (int model = count(tracks_); model < count(lines_); ++model) {
    if (is_apart(model)) requests.push_back({CancelRequest{}, 0, model});
  }
  lines_.resize(tracks_.size());
  for (int model = 0; model < count(tracks_); ++model) {
    Track& each = track(model);
    // New stages may be slow, and the models that share a session fit them only once.
    const FitInput& wanted = each.wanted();
    if (is_apart(model) && each.waiting() && wanted.spec.pipeline != each.asked.spec.pipeline) {
      lines_[model] = {};
      each.restart();
    }
    each.watch(now, each.wanted().table ? *each.wanted().table : table());
    while (std::optional<Request> request = each.due(now, tickets_ + 1)) {
      ++tickets_;
      request->model = model;
      if (auto* fit = std::get_if<FitRequest>(&request->what)) add_points(*fit, model);
      auto* query = std::get_if<QueryRequest>(&request->what);
      if (model == 0 && query != nullptr && !query->own.empty()) {
        SharedColumns& own = query->own[0];
        if (std::exchange(sent_columns_, own.columns) == own.columns) own = {.as_before = true};
      }
      requests.push_back(std::move(*request));
    }
  }
  send_for_own_columns();
  return requests;
}

void Workspace::receive(Reply reply) {
  if (reply.model >= count(tracks_) || !track(reply.model).expects(reply)) return;
  Track& target = track(reply.model);
  FitInput& asked = target.asked;
  if (!reply.generated.is_none()) {
    const Recipe& recipe = asked.spec.recipe;
    asked.table = table().recipe == recipe ? scene_.data.table
                                           : generated_table(recipe, reply.generated.record());
    // Points from a moment ago are shown too, so that the picture follows a slider.
    if (scene_.generated() && table().recipe != scene_.recipe() &&
        asked.table != scene_.data.table) {
      scene_.data.table = asked.table;
      ++data_serial;
    }
  }
  if (reply.problem_code == kCrowded) {
    lines_[reply.model] = {true};
    target.restart();
    return;
  }
  const int results = target.result_serial;
  const int shots = target.shot_serial;
  if (reply.lane == Lane::fit && reply.progress == 1) losses_ = 0;
  const int model = reply.model;
  // A detector's labels mean the same in every fit, so they take no colours from earlier ones.
  if (reply.lane == Lane::fit &&
      find_spec(catalogue.algorithms, asked.spec.algorithm.id)->kind == Spec::Kind::detect)
    target.colours = {};
  const PanelSpec* asker = target.answers.asker(reply);
  if (model == 0 && asker != nullptr && asker->fold != PanelSpec::Fold::none &&
      reply.progress == 1 && reply.problem.empty())
    events.push_back(answer_event(*asker, reply.panel));
  const Value places = target.outcome.prepared.places;
  target.receive(std::move(reply));
  if (target.outcome.prepared.places != places) ++data_serial;

  if (model != 0 || target.fitting()) return;
  if (!target.problem.empty()) {
    if (target.result_serial != results)
      events.push_back({"error", {{"code", target.problem_code}}, target.problem});
    return;
  }
  if (target.result_serial != results) events.push_back({"result", target.outcome.attributes});
  if (target.shot_serial == shots) return;
  events.push_back(step_event(target.shot, target.steps));
  events.back().message = sentence();
}

void Workspace::engine_lost(bool failed) {
  constexpr int kMostLosses = 2;
  sent_columns_ = nullptr;
  for (Line& line : lines_) line.sent = nullptr;
  losses_ = failed ? losses_ + 1 : 0;
  for (Track& each : tracks_) {
    if (each.stopped() || each.wanted().state == Data::State::failed) continue;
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
