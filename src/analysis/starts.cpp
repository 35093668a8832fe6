// How a run of k-means starts and proceeds.
#include <cmath>

#include "analysis/diagnostics.hpp"
#include "cluster/centroid/centre_story.hpp"
#include "cluster/centroid/declarations.hpp"
#include "core/arguments.hpp"
#include "core/clock.hpp"
#include "core/rounding.hpp"
#include "core/validate.hpp"
#include "engine/calls.hpp"
#include "spatial/distance.hpp"
#include "spatial/nearest_centre.hpp"

namespace cp {
namespace {

/// Every so many of `rows` rows, so that there are at most `most`.
std::vector<int> thinned(int rows, int most) {
  std::vector<int> taken;
  for (int row = 0; row < rows; row += 1 + (rows - 1) / most) taken.push_back(row);
  return taken;
}

Run seeding(const Inquiry& inquiry, Panel& panel) {
  const Matrix& X = inquiry.points();
  const int k = inquiry.arguments["n_clusters"].integer();
  if (k < 2 || !inquiry.arguments["init"].is("k-means++"))
    throw Error(Error::kInvalidParameter, {"seeding.unused"});
  // Step c + 1 places centre c.
  const int step = inquiry.query.step;
  const bool placing = step >= 1 && step <= k;
  const int centre =
      placing ? std::min(step, k - 1) : std::min(inquiry.option("centre").integer(), k - 1);
  const Frame placed = inquiry.story().frame(centre + 1);
  const int picked = placed.marks.highlighted[0];
  Matrix earlier(0, X.cols);
  for (int c = 0; c < centre; ++c) {
    earlier.append_row(placed.marks.centres[c].at.data());
    if (!placing) panel.marks.centres.push_back({earlier.point(c), c, c, Centre::Shape::ring});
  }
  std::vector<int> nearest;
  co_await find_nearest_centres(X, earlier, nearest);
  const double total = inertia_of(X, {}, nearest, earlier);
  if (total == 0) throw Error(Error::kInvalidData, {"seeding.no_room"});
  std::vector<double> chances(X.rows);
  for (int row = 0; row < X.rows; ++row)
    chances[row] = squared_distance(X.row(row), earlier.row(nearest[row]), X.cols) / total;

  const std::vector<int> rows = ascending(chances, inquiry.sample(5000, panel));
  Series bars{.style = Series::Style::bars, .rows = rows};
  for (const int row : rows) {
    bars.x.push_back(count(bars.x));
    bars.y.push_back(100 * chances[row]);
    bars.labels.push_back(nearest[row]);
  }
  const double widest = 0.035 * bounds_of(X).longest_side();
  const double most = std::ranges::max(chances);
  for (const int row : thinned(X.rows, 500))
    panel.marks.balls.push_back({X.point(row), widest * std::sqrt(chances[row] / most), -1, row});
  panel.marks.highlighted = {picked};
  panel.notes.push_back({"seeding.note",
                         {{"centre", centre},
                          {"row", picked},
                          {"chance", 100 * chances[picked]},
                          {"trials", 2 + std::floor(std::log(k))}}});
  panel.charts.push_back({.id = "seeding",
                          .caption = {"seeding.caption"},
                          .series = {std::move(bars)},
                          .guides = {{100.0 / X.rows, {"seeding.uniform"}}},
                          .y_name = {"seeding.axis"}});
  panel.values.set("centre", centre);
}

/// The fit's starts again, one at a time from the same random stream.
Run repeat_starts(const Inquiry& inquiry) {
  KMeansOptions options = read_kmeans_options(inquiry.arguments);
  const int starts = std::exchange(options.n_init, 1);
  options.watched = true;
  RandomState random = random_state(inquiry.arguments);
  Value::List paths;
  std::vector<double> inertias;
  for (int start = 0; start < (options.seeding == Seeding::given ? 1 : starts); ++start) {
    co_yield Checkpoint{1.0 * start / starts};
    KMeansResult result;
    co_await kmeans(inquiry.points(), options, random, result);
    paths.emplace_back(Value::List(result.path.begin(), result.path.end()));
    inertias.push_back(result.inertia);
  }
  inquiry.memo = {{"paths", std::move(paths)}, {"inertias", std::move(inertias)}};
}

/// For each of `centres`, a different one of `targets` that lies near it; closest pairs first.
std::vector<int> partners(const Matrix& centres, const Matrix& targets) {
  const std::vector<int> nearest = nearest_centres(centres, targets);
  std::vector<double> gaps(centres.rows);
  for (int c = 0; c < centres.rows; ++c)
    gaps[c] = distance_between(centres, c, targets, nearest[c]);
  std::vector<int> free = thinned(targets.rows, targets.rows);
  std::vector<int> found(centres.rows);
  for (const int c : ascending(gaps, free)) {
    nearest_among(centres.row(c), 1, targets, free, &found[c]);
    std::erase(free, found[c]);
  }
  return found;
}

Run starts(const Inquiry& inquiry, Panel& panel) {
  constexpr int kMostShown = 30;
  if (!inquiry.recalls(inquiry.arguments)) co_await repeat_starts(inquiry);
  inquiry.remember(inquiry.arguments);
  const Value::List& paths = inquiry.memo["paths"].list();
  const std::vector<double>& inertias = inquiry.memo["inertias"].reals();
  const Matrix& fitted = centres_of(inquiry.model);
  const auto end_of = [&](int run) -> const Matrix& { return paths[run].list().back().matrix(); };
  int winner = 0;
  for (int run = 0; run < count(paths); ++run) {
    if (squared_shift(end_of(run), fitted) < squared_shift(end_of(winner), fitted)) winner = run;
  }
  const auto as_good = [&](double inertia) { return inertia <= inertias[winner] * (1 + 1e-9); };
  panel.notes.push_back({count(paths) > 1 ? "starts.note" : "starts.single",
                         {{"winner", winner + 1},
                          {"runs", count(paths)},
                          {"inertia", inertias[winner]},
                          {"equal", static_cast<int>(std::ranges::count_if(inertias, as_good))},
                          {"worst", std::ranges::max(inertias)}}});
  if (count(paths) > kMostShown) panel.notes.push_back({"starts.some", {{"shown", kMostShown}}});

  const Matrix some = take_rows(inquiry.points(), thinned(inquiry.points().rows, 400));
  for (int run = 0; run < count(paths); ++run) {
    if (run != winner && run >= kMostShown - (winner < kMostShown - 1 ? 0 : 1)) continue;
    const std::vector<int> colours = partners(end_of(run), fitted);
    Series cloud{.style = Series::Style::cloud, .labels = nearest_centres(some, end_of(run))};
    for (int i = 0; i < some.rows; ++i) {
      cloud.x.push_back(some(i, inquiry.axes.x));
      cloud.y.push_back(some.cols > 1 ? some(i, inquiry.axes.y) : 0);
      cloud.labels[i] = colours[cloud.labels[i]];
    }
    const Record values{{"run", run + 1}, {"inertia", inertias[run]}};
    const bool shown = inquiry.option("run").integer() == run + 1;
    panel.charts.push_back(
        {.id = "starts." + std::to_string(run + 1),
         .caption = {run == winner ? "starts.winner" : "starts.loser", values},
         .series = {std::move(cloud)},
         .guides = {{shown ? 0 : run + 1.0, {"starts.run", values}, "run"}},
         .size = shown ? Chart::Size::chosen_thumbnail : Chart::Size::thumbnail});
    for (int c = 0; shown && c < std::min(fitted.rows, kMostTrails); ++c) {
      Trail trail{Matrix(0, fitted.cols), colours[c], fitted.rows + c};
      for (const Value& centres : paths[run].list())
        trail.places.append_row(centres.matrix().row(c));
      panel.marks.centres.push_back(
          {end_of(run).point(c), colours[c], trail.key, Centre::Shape::ring});
      panel.marks.trails.push_back(std::move(trail));
    }
    co_yield Checkpoint{};
  }
}

/// Fits with the parameters that `estimator` shares with the fit. Only its own work is timed, and a
/// quick fit is repeated, because a browser's clock is coarse.
Run timed_fit(const Inquiry& inquiry, Estimator estimator, Model& model, double& milliseconds) {
  Record arguments = checked(estimator.spec.name, estimator.spec.parameters, {});
  arguments.set("X", inquiry.arguments["X"]);
  for (const char* name : {"n_clusters", "init", "n_init", "random_state"})
    arguments.set(name, inquiry.arguments[name]);
  if (estimator.spec.id == inquiry.estimator.spec.id) arguments = inquiry.arguments;
  arguments.set("compute_labels", true);
  double spent = 0;
  int repeats = 0;
  for (; spent < 30; ++repeats) {
    Run run = estimator.fit(arguments, model = {});
    for (bool going = true; going;) {
      const double start = now_ms();
      going = run.advance();
      spent += now_ms() - start;
      co_yield Checkpoint{};
    }
  }
  milliseconds = round_to_digits(spent / repeats, 2);
}

Run race(const Inquiry& inquiry, Panel& panel) {
  Model full;
  Model mini;
  double full_ms = 0;
  double mini_ms = 0;
  co_yield Checkpoint{0};
  co_await timed_fit(inquiry, declare_kmeans(), full, full_ms);
  co_yield Checkpoint{0.5};
  co_await timed_fit(inquiry, declare_mini_batch_kmeans(), mini, mini_ms);
  const std::vector<int> partner = partners(centres_of(mini), centres_of(full));
  const std::vector<int>& full_labels = full.attributes["labels_"].integers();
  const std::vector<int>& mini_labels = mini.attributes["labels_"].integers();
  std::vector<int>& differing = panel.marks.highlighted;
  for (int row = 0; row < count(full_labels); ++row) {
    if (partner[mini_labels[row]] != full_labels[row]) differing.push_back(row);
  }
  panel.notes.push_back({"mini-batch.note"});
  panel.figures = {{"mini-batch.full_time", full_ms},
                   {"mini-batch.mini_time", mini_ms},
                   {"mini-batch.full_inertia", full.attributes["inertia_"]},
                   {"mini-batch.mini_inertia", mini.attributes["inertia_"]},
                   {"mini-batch.differing", count(differing)}};
}

/// Fills the memo with some `steps`, and the objective's `values` and the `lines` of code at each.
Run trace_objective(const Inquiry& inquiry) {
  const Story& story = inquiry.story();
  std::vector<double> steps;
  std::vector<double> values;
  std::vector<int> lines;
  const char* name = "kmeans.figure.inertia";
  // An odd stride meets both kinds of step.
  const int stride = 1 + 2 * (story.steps() / 120);
  for (int step = 1 + (story.steps() - 1) % stride; step <= story.steps(); step += stride) {
    co_yield Checkpoint{1.0 * step / story.steps()};
    const Frame frame = story.frame(step);
    Value value;
    for (const char* key :
         {"kmeans.figure.inertia", "kmedoids.figure.cost", "fuzzy-cmeans.figure.objective"}) {
      const auto found = std::ranges::find(frame.figures, key, &Figure::key);
      if (found != frame.figures.end()) name = key, value = found->value;
    }
    if (value.is_none() && frame.marks.regions && has_output(inquiry.estimator, "n_steps_")) {
      // Mini-batches never see the whole inertia.
      Matrix centres(0, inquiry.points().cols);
      for (const Centre& centre : frame.marks.centres) centres.append_row(centre.at.data());
      std::vector<int> labels;
      co_await find_nearest_centres(inquiry.points(), centres, labels);
      value = inertia_of(inquiry.points(), {}, labels, centres);
    }
    if (value.is_none()) continue;
    steps.push_back(step);
    values.push_back(value.number());
    lines.push_back(story.caption(step).line);
  }
  inquiry.memo = {{"steps", steps}, {"values", values}, {"lines", lines}, {"name", name}};
}

Run objective(const Inquiry& inquiry, Panel& panel) {
  if (!inquiry.recalls(inquiry.arguments)) co_await trace_objective(inquiry);
  inquiry.remember(inquiry.arguments);
  const Record& memo = inquiry.memo;
  panel.charts.push_back(
      {.id = inquiry.query.id,
       .caption = {"descent.caption"},
       .series = {{Series::Style::marked, memo["steps"].reals(), memo["values"].reals()}},
       .guides = {{1.0 * inquiry.query.step, {}, "step", true, true}},
       .x_name = {"descent.step"},
       .y_name = {memo["name"].text()}});
}

Run as_em(const Inquiry& inquiry, Panel& panel) {
  constexpr int kAssignLine = 2;
  co_await objective(inquiry, panel);
  Chart& chart = panel.charts[0];
  const Series all = chart.series[0];
  chart.series[0].style = Series::Style::faint;
  for (const bool expectation : {true, false}) {
    Series dots{.style = Series::Style::dots, .name = {expectation ? "em.e" : "em.m"}};
    for (int i = 0; i < count(all.x); ++i) {
      if ((inquiry.memo["lines"].integers()[i] == kAssignLine) != expectation) continue;
      dots.x.push_back(all.x[i]);
      dots.y.push_back(all.y[i]);
    }
    chart.series.push_back(std::move(dots));
  }
  chart.y_name = {"em.axis"};
  panel.notes.push_back({"em.note"});

  constexpr const char* kStages[] = {"em.start", "em.start", "em.e_step", "em.m_step", "em.end"};
  const int step = std::max(inquiry.query.step, 1);
  const std::vector<Figure> figures = inquiry.story().frame(step).figures;
  const auto inertia = std::ranges::find(figures, "kmeans.figure.inertia", &Figure::key);
  chart.caption = {kStages[inquiry.story().caption(step).line],
                   {{"J", inertia == figures.end() ? Value() : inertia->value}}};
}

}  // namespace

Analysis seeding_analysis() {
  const Parameter centre{.name = "centre",
                         .types = takes::integer,
                         .initial = 1,
                         .range = at_least(1),
                         .control = {Control::Place::main, 1, 11}};
  return {{"seeding", {centre}, reads::step | reads::story}, is_kmeans, seeding};
}

Analysis starts_analysis() {
  const Parameter run{.name = "run", .types = takes::integer, .initial = 0, .range = at_least(0)};
  return {{"starts", {run}}, is_kmeans, starts};
}

Analysis mini_batch_analysis() {
  return {{"mini-batch"},
          [](const Estimator& estimator) { return estimator.spec.name == "MiniBatchKMeans"; },
          race};
}

Analysis descent_analysis() {
  return {{"descent", {}, reads::step | reads::story},
          [](const Estimator& estimator) { return has_output(estimator, "inertia_"); },
          objective};
}

Analysis em_analysis() {
  return {{"em", {}, reads::step | reads::story}, is_kmeans, as_em};
}

}  // namespace cp
