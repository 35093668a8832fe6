#include "engine/session.hpp"

#include <algorithm>

#include "analysis/analysis.hpp"
#include "calls/catalogue.hpp"
#include "core/clock.hpp"
#include "protocol/referral.hpp"

namespace cp {
namespace {

// Each report costs the page a frame, on a core that a helper could use.
constexpr double kFirstReportMs = 100;
constexpr double kReportEveryMs = 250;

const Analyses& analyses() {
  static const Analyses all = [] {
    Analyses declared;
    declare_analyses(declared);
    return declared;
  }();
  return all;
}

/// An affinity matrix has a cell for every pair of points: too much to send on every edit.
bool worth_sending(const Value& attribute, const Matrix& X) {
  constexpr int kMostPairedRows = 300;
  return X.rows <= kMostPairedRows || attribute.shape() != std::vector{X.rows, X.rows};
}

/// An embedding with one column lies along y = 0.
void widen(Matrix& positions) {
  if (positions.cols != 1) return;
  Matrix wide(positions.rows, 2);
  for (int i = 0; i < wide.rows; ++i) wide(i, 0) = positions(i, 0);
  positions = std::move(wide);
}

}  // namespace

Shot Session::Fitted::shoot(int step) const {
  const Story& story = narrated().story();
  const Prepared& prepared = pipeline.prepared;
  Shot shot{step, narrated().caption(step), story.frame(std::max(step, 1))};
  if (step == 0) {
    // Before the first step there are only the points, and the starts that can be dragged.
    Frame blank{.marks = {.handles = std::move(shot.frame.marks.handles)}};
    if (!shot.frame.roles.empty()) blank.roles.assign(shot.frame.roles.size(), Role::unvisited);
    shot.frame = std::move(blank);
  }
  Frame& frame = shot.frame;
  if (frame.positions.empty())
    pipeline.project(frame.marks, prepared.on_reduced && !prepared.reducer_steps);
  if (prepared.reducer_steps) {
    if (frame.labels.empty()) frame.labels = labels;
    pipeline.complete(frame, step == story.steps());
    claim_guides(frame.charts);
  } else {
    pipeline.annotate(frame);
  }
  widen(frame.positions);
  return shot;
}

void Session::receive(Request request) {
  const auto [lane, analysis] = request.place();
  tasks_.remove_if([&](const Task& task) {
    const CancelRequest other = task.request.place();
    return task.request.model == request.model &&
           (lane == Lane::fit || (lane == other.lane && analysis == other.analysis));
  });
  if (std::holds_alternative<CancelRequest>(request.what)) return;
  if (auto* fit = std::get_if<FitRequest>(&request.what)) {
    fitted_.erase(request.model);
    if (fit->points.is_none()) fit->points = points_;
    points_ = fit->points;
  }
  if (auto* asked = std::get_if<QueryRequest>(&request.what); asked && !asked->own.empty()) {
    if (asked->own[0].as_before) asked->own[0] = own_columns_;
    if (request.model == 0) own_columns_ = asked->own[0];
  }
  Task& task = tasks_.emplace_back();
  task.reply = {request.model, lane, request.ticket};
  task.request = std::move(request);
  task.run = std::make_unique<Run>(answer(task.request, task.reply));
}

double Session::Task::fitting_ms() const {
  return reply.outcome.parameters.empty() ? 0 : worked_ms + reply.outcome.milliseconds;
}

bool Session::is_better_elsewhere(const Task& task) const {
  constexpr double kSlowMs = 30;
  if (!may_refer_ || task.reply.model == 0 || task.fitting_ms() < kSlowMs) return false;
  // Another worker has to hold the points too.
  constexpr int kMostCells = 12'500'000;
  if (count(points_.reals()) > kMostCells) return false;
  // It also has to repeat the reducer, and only a linear one is sure to be quick.
  const Prepared& prepared = task.reply.outcome.prepared;
  if (!prepared.reduce.id.empty() && !prepared.has("linear")) return false;
  return std::ranges::any_of(
      tasks_, [&](const Task& other) { return &other != &task && other.fitting_ms() > 0; });
}

std::optional<Reply> Session::work(double milliseconds) {
  // Whichever has had the least time goes next, so a quick question never waits for a long one.
  const auto task = std::ranges::min_element(tasks_, {}, &Task::worked_ms);
  const double start = now_ms();
  bool going = false;
  try {
    going = advance_for(*task->run, milliseconds);
  } catch (...) {
    const Error error = current_error();
    task->reply.problem = error.message;
    task->reply.problem_code = error.code;
  }
  task->worked_ms += now_ms() - start;
  Reply& reply = task->reply;
  if (going) {
    const bool crowded = is_better_elsewhere(*task);
    const double due = task->reported_ms == 0 ? kFirstReportMs : task->reported_ms + kReportEveryMs;
    if (!crowded && task->worked_ms < due) return std::nullopt;
    task->reported_ms = task->worked_ms;
    const double progress = std::min(task->run->progress(), 0.99);
    Reply report{reply.model, reply.lane, reply.ticket, progress};
    report.generated = std::exchange(reply.generated, {});
    if (crowded) {
      report.problem_code = kCrowded;
      tasks_.erase(task);
    }
    return report;
  }
  reply.outcome.milliseconds += task->worked_ms;
  if (reply.lane == Lane::fit && reply.problem.empty()) {
    std::optional<double>& took = latest_[reply.model].milliseconds;
    took = reply.outcome.milliseconds = took.value_or(reply.outcome.milliseconds);
  }
  Reply done = std::move(reply);
  tasks_.erase(task);
  return done;
}

void Session::generate(FitRequest& request) {
  const Recipe& recipe = request.spec.recipe;
  const Function& generator = find_function(recipe.generator.id);
  const Stage source{recipe.generator.id,
                     playground_values(generator.spec, recipe.generator.chosen, recipe.seed)};
  if (source != generated_from_) {
    generated_ = call_function(generator, {.options = source.chosen});
    generated_from_ = source;
  }
  const Record& data = generated_.record();
  points_ = request.points = data["X"];
  request.columns = generated_columns(recipe, data);
  request.classes = data["y"].integers();
}

Run Session::fit(FitRequest& request, Reply& reply) {
  const FitSpec& spec = request.spec;
  if (request.generate) {
    generate(request);
    reply.generated = generated_;
  }
  if (request.points.matrix().empty()) throw Error(Error::kInvalidData, {"problem.no_points"});
  Pipeline pipeline;
  co_await pipelines_.prepare(request, pipeline, reply.outcome);
  const Value points = pipeline.input();
  const Estimator& estimator = find_estimator(spec.algorithm.id);
  const bool judging = pipeline.trained > 0 && estimator.spec.kind == Spec::Kind::detect;
  Given given{{{"X", points}}};
  if (judging) given.options.set("n_train", pipeline.trained);
  const Record key{{"id", spec.algorithm.id},
                   {"chosen", spec.algorithm.chosen},
                   {"seed", spec.seed},
                   {"options", given.options},
                   {"X", points}};
  Latest& latest = latest_[reply.model];
  if (latest.key != key) {
    latest = {};
    const Record parameters = effective_parameters(estimator, spec.algorithm.chosen, spec.seed,
                                                   judging ? pipeline.training(points) : points);
    reply.outcome.parameters = parameters;
    const auto fresh = std::make_shared<Fit>(estimator, parameters, given, true);
    co_await fresh->run();
    latest = {key, fresh, parameters};
  }
  reply.outcome.parameters = latest.parameters;
  std::shared_ptr<Fit> fit = latest.fit;

  for (const Output& output : estimator.outputs) {
    const Record& attributes = fit->model().attributes;
    if (attributes.has(output.name) && worth_sending(attributes[output.name], points.matrix())) {
      reply.outcome.attributes.set(output.name, attributes[output.name]);
    }
  }
  for (const Message& warning : fit->model().warnings) reply.outcome.warnings.push_back(warning);
  Fitted fitted{std::move(fit), std::move(pipeline)};
  if (const Story& story = fitted.fit->story(); fitted.pipeline.prepared.reducer_steps)
    fitted.labels = story.frame(story.steps()).labels;
  reply.shot = fitted.shoot(fitted.narrated().story().steps());
  if (!fitted.labels.empty()) reply.shot.frame.labels = fitted.labels;
  fitted_[reply.model] = std::move(fitted);
}

Run Session::analyse(const QueryRequest& request, Reply& reply) {
  const Analysis& analysis = *std::ranges::find_if(
      analyses(), [&](const Analysis& each) { return each.spec.id == request.query.id; });
  if (analysis.run_alone != nullptr) {
    co_await analysis.run_alone(request.query, reply.panel);
    co_return;
  }
  const Fitted& fitted = fitted_.at(reply.model);
  Fit& fit = *fitted.fit;
  if (!analysis.applies(fit.estimator())) co_return;
  Query query = request.query;
  for (const Parameter& option : analysis.spec.options) {
    if (!query.options.has(option.name)) query.options.set(option.name, option.initial);
  }
  const int rows = fit.arguments()["X"].matrix().rows;
  std::erase_if(query.selected, [rows](int row) { return row < 0 || row >= rows; });
  const Pipeline& pipeline = fitted.pipeline;
  if (pipeline.prepared.reducer_steps || query.step > fit.story().steps())
    query.step = fit.story().steps();
  if ((analysis.spec.reads & reads::story) != 0) co_await fit.reach(1);
  if ((analysis.spec.reads & reads::step) != 0) co_await fit.reach(query.step);
  const Inquiry inquiry{fit.estimator(),
                        fit.arguments(),
                        fit.model(),
                        query,
                        request.classes,
                        pipeline.input_axes(),
                        memos_[{reply.model, query.id}],
                        pipeline,
                        request.own.empty() ? nullptr : request.own[0].columns.get()};
  co_await analysis.run(inquiry, reply.panel);
  if (!analysis.flat_marks) pipeline.project(reply.panel.marks, pipeline.prepared.on_reduced);
}

Run Session::answer(Request& request, Reply& reply) {
  if (auto* fitting = std::get_if<FitRequest>(&request.what)) {
    co_await fit(*fitting, reply);
  } else if (const auto* query = std::get_if<QueryRequest>(&request.what)) {
    co_await analyse(*query, reply);
  } else if (const auto* told = std::get_if<StepRequest>(&request.what)) {
    const Fitted& fitted = fitted_.at(reply.model);
    co_await fitted.narrated().reach(told->step);
    reply.shot = fitted.shoot(told->step);
  } else if (const auto* inspected = std::get_if<InspectRequest>(&request.what)) {
    const Fitted& fitted = fitted_.at(reply.model);
    reply.insight = fitted.fit->story().inspect(inspected->row).value_or(Insight{});
    fitted.pipeline.project(reply.insight.marks, fitted.pipeline.prepared.on_reduced);
  }
}

UiCatalogue ui_catalogue() {
  UiCatalogue offer;
  for (const Function& function : catalogue().functions) {
    if (!function.spec.id.empty()) offer.datasets.push_back(function.spec);
  }
  for (const Estimator& estimator : catalogue().estimators) {
    const Spec& spec = estimator.spec;
    if (spec.id.empty()) continue;
    (spec.kind == Spec::Kind::scale    ? offer.scalers
     : spec.kind == Spec::Kind::reduce ? offer.reducers
                                       : offer.algorithms)
        .push_back(spec);
  }
  for (const Analysis& analysis : analyses()) {
    PanelSpec& panel = offer.panels.emplace_back(analysis.spec);
    if (analysis.run_alone != nullptr) continue;
    for (const Spec& spec : offer.algorithms) {
      if (analysis.applies(find_estimator(spec.id))) panel.algorithms.push_back(spec.id);
    }
  }
  return offer;
}

}  // namespace cp
