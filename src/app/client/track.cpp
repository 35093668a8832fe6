#include "app/client/track.hpp"

namespace cp::inline app {
namespace {

// During a drag a fit may finish if it takes less than this; a slower one gives way to the edit.
constexpr double kPatienceSeconds = 0.2;
constexpr double kOverdueSeconds = 0.5;

}  // namespace

bool Track::want(FitInput input) {
  if (input == wanted_) return false;
  const FitInput before = std::exchange(wanted_, std::move(input));
  const bool failed = wanted_.state == Data::State::failed;
  const std::string& generator = wanted_.spec.recipe.generator.id;
  if (!generator.empty() && generator != before.spec.recipe.generator.id) colours = {};
  if (failed || wanted_.state == Data::State::pending || wanted_.stands_in != before.stands_in) {
    cancel_due_ = lane(Lane::fit).ticket != 0;
    fail(wanted_.problem, failed ? Error::kInvalidData : "");
    hover(-1);
    colours = {};
    outcome = {};
    space = {};
  }
  outdated_ = !failed;
  return true;
}

void Track::restart() {
  outdated_ = wanted_.state != Data::State::failed;
  lanes_ = {};
  answers.outdate();
}

void Track::stop() {
  fail({"problem.stopped"}, "aborted");
  outdated_ = false;
  cancel_due_ = true;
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
  answers = {};
  steps = 0;
  insight = {};
  outcome.attributes = {};
  outcome.warnings.clear();
  show({});
}

void Track::fail(Message message, std::string code) {
  problem = std::move(message);
  problem_code = std::move(code);
  lanes_ = {};
  progress = 1;
  clear();
  ++result_serial;
}

void Track::watch(double now, const Table& table) {
  if (!fitting() || wanted_.state == Data::State::pending) {
    waiting_since_ = -1;
  } else if (waiting_since_ < 0) {
    waiting_since_ = now;
  }
  overdue_ = waiting_since_ >= 0 && now - waiting_since_ > kOverdueSeconds;
  if (!overdue_) return;
  problem = {};
  problem_code.clear();
  // The result of other settings stays, marked. That of another algorithm or other points goes.
  const bool same_algorithm = algorithm == wanted_.spec.algorithm.id;
  if (steps > 0 && (!same_algorithm || fitted_table_->lineage != table.lineage)) clear();
  if (!same_algorithm)
    layers.clear(), outcome.parameters = {}, algorithm = wanted_.spec.algorithm.id;
}

std::optional<Request> Track::due(double now, int ticket) {
  const auto ask = [&](Request request) {
    lane(request.place().lane) = {request.ticket = ticket, now};
    return request;
  };
  if (std::exchange(cancel_due_, false)) return Request{CancelRequest{}, ticket};
  if (waiting()) {
    if (lane(Lane::fit).ticket != 0 && now - lane(Lane::fit).at < kPatienceSeconds)
      return std::nullopt;
    restart();
    outdated_ = false;
    asked = wanted_;
    return ask({FitRequest{wanted_.spec}});
  }
  if (fitting()) return std::nullopt;
  if (!problem.empty()) return answers.due(ticket, nullptr);
  if (!settled() && lane(Lane::step).ticket == 0) return ask({StepRequest{step()}});
  if (hovered_ != inspected_ && lane(Lane::insight).ticket == 0) {
    inspected_ = hovered_;
    if (hovered_ < fitted_table_->rows()) return ask({InspectRequest{hovered_}});
  }
  return answers.due(ticket, fitted_table_);
}

void Track::set_colours(std::vector<int> numbers) {
  wanted_colours_ = std::move(numbers);
  if (fitting() || steps == 0) return;
  match_colours();
  ++shot_serial;
}

void Track::match_colours() {
  const Table& table = *fitted_table_;
  const std::vector<int> numbers = wanted_colours_.value_or(std::vector<int>());
  if (wanted_colours_) colours = {};
  // A result that is out of date already must not use them up.
  if (!outdated_) wanted_colours_.reset();
  colours.match(table, asked.spec.view.plane(table.columns(), table.column_names()),
                labels.integers(), numbers);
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

void Track::receive(Reply reply) {
  if (reply.lane == Lane::query) return answers.receive(std::move(reply), fitted_table_);
  if (reply.lane != Lane::insight) progress = reply.progress;
  if (reply.progress < 1) return;
  lane(reply.lane) = {};
  if (reply.lane == Lane::fit) {
    outcome = std::move(reply.outcome);
    waiting_since_ = -1;
    overdue_ = false;
    space.take(outcome.prepared.places, asked.table);
    const std::string& id = asked.spec.algorithm.id;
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
  fitted_table_ = asked.table;
  fresh_ = false;
  inspected_ = -1;
  match_colours();
  ++result_serial;
  if (step() == steps) show(std::move(reply.shot));
}

}  // namespace cp::inline app
