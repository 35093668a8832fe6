#include "analysis/diagnostics.hpp"
#include "cluster/centroid/centre_story.hpp"
#include "cluster/centroid/declarations.hpp"
#include "spatial/nearest_centre.hpp"

namespace cp::inline analysis {
namespace {

/// Fills the memo with some `steps`, and the objective's `values` and the `lines` of code at each.
Run trace_objective(const Inquiry& inquiry) {
  const Story& story = inquiry.story();
  std::vector<double> steps;
  std::vector<double> values;
  std::vector<int> lines;

  // An odd stride meets both kinds of step.
  const int stride = 1 + 2 * (story.steps() / 120);
  for (int step = 1 + (story.steps() - 1) % stride; step <= story.steps(); step += stride) {
    co_yield Checkpoint{1.0 * step / story.steps()};
    const Frame frame = story.frame(step);
    const auto found =
        std::ranges::find(frame.figures, inquiry.estimator.objective.figure, &Figure::key);
    Value value = found == frame.figures.end() ? Value() : found->value;
    if (value.is_none() && frame.marks.regions && inquiry.estimator.offers(has::batches)) {
      // Mini-batches never see the whole inertia.
      const Matrix centres = frame.marks.centre_places();
      std::vector<int> labels;
      co_await find_nearest_centres(inquiry.points(), centres, labels);
      value = inertia_of(inquiry.points(), {}, labels, centres);
    }
    if (value.is_none()) continue;
    steps.push_back(step);
    values.push_back(value.number());
    lines.push_back(story.caption(step).line);
  }
  inquiry.memo = {{"steps", steps}, {"values", values}, {"lines", lines}};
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
       .y_name = {inquiry.estimator.objective.figure}});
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

Analysis descent_analysis() {
  return {{"descent", {}, reads::step | reads::story}, has_objective, objective};
}

Analysis em_analysis() {
  return {{"em", {}, reads::step | reads::story}, offers<has::lloyd_rounds>, as_em};
}

}  // namespace cp::inline analysis
