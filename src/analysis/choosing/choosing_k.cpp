
#include "analysis/choosing/scores.hpp"
#include "analysis/choosing/verdict/verdict_analysis.hpp"
#include "analysis/diagnostics.hpp"
#include "calls/portable_fit.hpp"
#include "core/pick.hpp"
#include "declaration/arguments.hpp"
#include "parallel/address.hpp"
#include "parallel/tasks.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline analysis {
namespace {

/// Appends the scores of one fit, or nothing if it has none.
using Measure = Run (*)(const Estimator& estimator, const Arguments& arguments, Model& model,
                        std::vector<double>& scores);

struct Sweep {
  const char* id;
  int first_k = 1;
  int most_rows = 0;
  Measure measure = nullptr;
};

/// A task for each k, from the last, which takes longest.
struct FitEachK {
  PortableFit fit;
  Address<Measure> measure;
  int last_k = 0;
  using Result = std::vector<double>;

  auto fields() { return std::tie(fit, measure, last_k); }

  Run run(int task, Result& scores) {
    const Estimator& estimator = fit.estimator();
    Arguments arguments = fit.arguments();
    arguments.set(estimator.spec.count_parameter()->name, last_k - task);
    Model model;
    try {
      co_await estimator.fit(arguments, model);
      co_await measure.get()(estimator, arguments, model, scores);
    } catch (const Error&) {
      // Such as a component that collapses. The other values of k still tell something.
      scores.clear();
    }
  }
};

/// Fills the memo with each `k` that has scores, and a row of `scores` for each.
Run fit_each_k(const Inquiry& inquiry, const Sweep& sweep, Arguments arguments, int last_k) {
  arguments.set(inquiry.estimator.spec.count_parameter()->name, last_k);
  FitEachK job{{inquiry.estimator, std::move(arguments)}, sweep.measure, last_k};
  std::vector<double> ks;
  std::vector<double> scores;
  // A few fits of a few hundred points never repay a helper, whatever the clock says.
  const bool small = 1. * count(job.fit.arguments().X().data) * last_k * last_k < 2e5;
  const Tasks tasks{.count = std::max(last_k - sweep.first_k + 1, 0),
                    .work = small ? 0. : -1.,
                    .bytes = job.fit.most_bytes()};
  co_await run_tasks(job, tasks, [&](int task, const std::vector<double>& of_k) {
    if (!of_k.empty()) ks.insert(ks.begin(), last_k - task);
    scores.insert(scores.begin(), of_k.begin(), of_k.end());
  });
  if (ks.empty()) throw Error(Error::kInvalidData, {"sweep.none"});
  inquiry.memo = {{"scores", Matrix(count(ks), count(scores) / count(ks), scores)}, {"k", ks}};
}

/// Adds a chart with a series for each score, and a line at the present k.
Run chart_against_k(const Inquiry& inquiry, Sweep sweep, Panel& panel) {
  const std::vector<int> rows = inquiry.sample(sweep.most_rows, panel);
  const int last_k = std::min(inquiry.option("max_k").integer(), count(rows));
  Arguments arguments = for_any_k(inquiry);
  const Record key{{"arguments", Record(arguments)}, {"rows", count(rows)}, {"last_k", last_k}};
  if (panel.sample > 0) arguments = arguments.with_samples(take_rows(inquiry.points(), rows));
  if (!inquiry.recalls(key)) co_await fit_each_k(inquiry, sweep, arguments, last_k);
  inquiry.remember(key);

  Chart& chart = panel.charts.emplace_back(Chart{.id = sweep.id, .x_name = {"sweep.k"}});
  const Matrix& scores = inquiry.memo["scores"].matrix();
  for (int j = 0; j < scores.cols; ++j) {
    Series& series = chart.series.emplace_back(Series{Series::Style::marked});
    series.x = inquiry.memo["k"].reals();
    for (int i = 0; i < scores.rows; ++i) series.y.push_back(scores(i, j));
  }
  chart.guides.push_back(count_guide(inquiry));
}

/// The x of its highest y, times `sign`.
double best_x(const Series& series, double sign) {
  int best = 0;
  for (int i = 0; i < count(series.y); ++i)
    best = sign * series.y[i] > sign * series.y[best] ? i : best;
  return series.x[best];
}

Run measure_inertia(const Estimator& /*estimator*/, const Arguments& /*arguments*/, Model& model,
                    std::vector<double>& scores) {
  scores.push_back(model[kInertia]);
  co_return;
}

Run elbow(const Inquiry& inquiry, Panel& panel) {
  const Objective& objective = inquiry.estimator.objective;
  const int most =
      objective.pairwise ? 1000 : std::clamp(20'000 / inquiry.points().cols, 2000, 10'000);
  co_await chart_against_k(inquiry, {"elbow", 1, most, measure_inertia}, panel);
  Chart& chart = panel.charts[0];
  chart.y_name = {objective.figure};
  chart.caption = {"elbow.caption"};
  if (panel.sample == 0) co_return;
  for (double& y : chart.series[0].y) y *= 1.0 * inquiry.points().rows / panel.sample;
}

Run measure_criteria(const Estimator& estimator, const Arguments& arguments, Model& model,
                     std::vector<double>& scores) {
  const double bic = find_method(estimator, "bic")->call(arguments, model).number();
  co_yield Checkpoint{};
  scores.insert(scores.end(),
                {bic, find_method(estimator, "aic")->call(arguments, model).number()});
}

Run criteria(const Inquiry& inquiry, Panel& panel) {
  co_await chart_against_k(inquiry, {"bic", 1, 2000, measure_criteria}, panel);
  Chart& chart = panel.charts[0];
  chart.series[0].name = {"gaussian-mixture.figure.bic"};
  chart.series[1].name = {"gaussian-mixture.figure.aic"};
  chart.caption = {"bic.caption",
                   {{"bic", best_x(chart.series[0], -1)}, {"aic", best_x(chart.series[1], -1)}}};
}

Run measure_silhouette(const Estimator& estimator, const Arguments& arguments, Model& model,
                       std::vector<double>& scores) {
  const std::vector<int> labels = fitted_labels(estimator, arguments, model);
  const std::vector<int> rows = numbers_below(count(labels));
  ShapeScore score;
  co_await score_shape(arguments.X(), labels, rows, read_metric(arguments), score);
  if (score.mean) scores.push_back(*score.mean);
}

Run silhouette_against_k(const Inquiry& inquiry, Panel& panel) {
  co_await chart_against_k(inquiry, {"silhouette", 2, 2000, measure_silhouette}, panel);
  Chart& chart = panel.charts[0];
  chart.y_name = {"silhouette.axis"};
  name_metric(inquiry.arguments, "silhouette.metric", panel);
  co_await advise_on_silhouette(inquiry, static_cast<int>(best_x(chart.series[0], 1)),
                                chart.caption);
}

PanelSpec sweep_spec(const char* id, PanelSpec::Fold fold = PanelSpec::Fold::closed) {
  return {.id = id,
          .options = {{.name = "max_k",
                       .types = takes::integer,
                       .initial = 10,
                       .range = between(2, 100),
                       .control = {Control::Place::main, 3, 30}}},
          .fold = fold};
}

}  // namespace

Arguments without_starts(const Estimator& estimator, Arguments arguments) {
  for (const Parameter& parameter : estimator.spec.parameters) {
    if (!arguments[parameter.name].is_array()) continue;
    arguments.set(parameter.name, parameter.initial);
    if (parameter.name == "init" && arguments.has("n_init")) arguments.set("n_init", 10);
  }
  return arguments;
}

Arguments for_any_k(const Estimator& estimator, Arguments arguments) {
  const std::string& name = estimator.spec.count_parameter()->name;
  arguments.set(name, {});
  for (const Parameter& parameter : estimator.spec.parameters) {
    if (parameter.control.replaces == name) arguments.set(parameter.name, {});
  }
  return without_starts(estimator, std::move(arguments));
}

Guide count_guide(const Inquiry& inquiry) {
  const std::string& name = inquiry.estimator.spec.count_parameter()->name;
  const Value& given = inquiry.arguments[name];
  const int k = given.is_number() ? given.integer() : inquiry.model[kClusterCount];
  return {1.0 * k, {"sweep.chosen", {{"k", k}}}, name, true, true};
}

Analysis elbow_analysis() {
  return {sweep_spec("elbow", PanelSpec::Fold::open), has_objective, elbow};
}

Analysis criteria_analysis() {
  return {sweep_spec("bic"),
          [](const Estimator& estimator) { return find_method(estimator, "bic") != nullptr; },
          criteria};
}

std::vector<int> fitted_labels(const Estimator& estimator, const Arguments& arguments,
                               Model& model) {
  if (model.has(kLabels)) return model[kLabels];
  return find_method(estimator, "predict")->call(arguments, model).integers();
}

Analysis silhouette_analysis() {
  return {sweep_spec("silhouette"),
          [](const Estimator& estimator) {
            return finds_clusters(estimator) && estimator.spec.count_parameter() != nullptr;
          },
          silhouette_against_k};
}

}  // namespace cp::inline analysis
