#include "app/client/track.hpp"

namespace cp::inline app {
namespace {

// During a drag a fit may finish if it takes less than this; a slower one gives way to the edit.
constexpr double kPatienceSeconds = 0.2;

}  // namespace

void Track::invalidate() {
  outdated_ = true;
  wanted_step_ = kEnd;
}

void Track::restart() {
  outdated_ = true;
  lanes_ = {};
  answers.outdate();
}

Answer& Track::ask(const PanelSpec& spec, Record options) {
  Query query{spec.id, std::move(options)};
  if ((spec.reads & reads::step) != 0) query.step = step();
  if ((spec.reads & reads::selection) != 0) query.selected = selected;
  return answers.ask(spec, std::move(query));
}

void Track::hover(int row) {
  hovered_ = row;
  if (row >= 0) return;
  insight = {};
  inspected_ = -1;
}

void Track::clear() {
  fail({}, "");
  hover(-1);
  forget_colours();
  outcome = {};
  space = {};
}

void Track::fail(Message message, std::string code) {
  problem = std::move(message);
  problem_code = std::move(code);
  lanes_ = {};
  answers = {};
  steps = 0;
  progress = 1;
  insight = {};
  outcome.attributes = {};
  outcome.warnings.clear();
  show({});
  ++result_serial;
}

std::optional<Request> Track::due(double now, int ticket) {
  const auto ask = [&](Lane which, int index) {
    lane(which) = {ticket, now};
    return Request{.lane = which, .ticket = ticket, .index = index};
  };
  if (outdated_) {
    if (lane(Lane::fit).ticket != 0 && now - lane(Lane::fit).at < kPatienceSeconds)
      return std::nullopt;
    outdated_ = false;
    lanes_ = {};
    answers.outdate();
    return ask(Lane::fit, 0);
  }
  if (fitting() || !problem.empty()) return std::nullopt;
  if (!settled() && lane(Lane::step).ticket == 0) return ask(Lane::step, step());
  if (hovered_ != inspected_ && lane(Lane::insight).ticket == 0) {
    inspected_ = hovered_;
    if (hovered_ < fitted_table_->rows()) return ask(Lane::insight, hovered_);
  }
  return answers.due(ticket, fitted_table_);
}

void Track::show(Shot next) {
  shot = std::move(next);
  shot_table = fitted_table_;
  const Marks& marks = shot.frame.marks;
  if (marks.regions) layers.insert("regions");
  if (!marks.trails.empty()) layers.insert("trails");
  if (!marks.balls.empty() || !marks.ellipses.empty()) layers.insert("circles");
  if (!marks.heat.values.empty()) layers.insert("density");
  if (!marks.segments.empty()) layers.insert("lines");
  fresh_ = true;
  ++shot_serial;
}

void Track::receive(Reply reply, const Scene& fitted) {
  if (reply.lane == Lane::query) return answers.receive(std::move(reply), fitted_table_);
  if (reply.lane != Lane::insight) progress = reply.progress;
  if (reply.progress < 1) return;
  lane(reply.lane) = {};
  if (reply.lane == Lane::fit) {
    outcome = std::move(reply.outcome);
    space.take(outcome.prepared.places, fitted.table);
    const std::string& id = fitted.models[reply.model].id;
    if (std::exchange(algorithm, id) != id) layers.clear();
  }
  if (!reply.problem.empty()) return fail(std::move(reply.problem), std::move(reply.problem_code));

  if (reply.lane == Lane::step) return show(std::move(reply.shot));
  if (reply.lane == Lane::insight) {
    if (hovered_ >= 0) insight = std::move(reply.insight);
    return;
  }
  problem = {};
  problem_code.clear();
  steps = reply.shot.step;
  labels = reply.shot.frame.labels;
  fitted_table_ = fitted.table;
  fresh_ = false;
  inspected_ = -1;
  colours.match(*fitted.table, fitted.visible_axes(), reply.shot.frame.labels);
  ++result_serial;
  if (step() == steps) show(std::move(reply.shot));
}

}  // namespace cp::inline app
