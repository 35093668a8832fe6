#include "pipeline/pipeline.hpp"

#include <algorithm>
#include <cmath>

#include "calls/catalogue.hpp"
#include "core/rows_between.hpp"
#include "data/scaling.hpp"
#include "pipeline/first_view.hpp"
#include "pipeline/projection.hpp"
#include "protocol/one_hot.hpp"
#include "protocol/projection.hpp"

namespace cp::inline pipeline {
namespace {

/// A table is standardised unasked if one column's deviation is more than this times another's.
constexpr double kWideSpread = 10;
/// The largest deviation of a column over the smallest, leaving out constant columns. Many columns
/// that all start from one value are pixels or counts: they share a unit, and so get 1.
double spread_ratio(const Matrix& X) {
  constexpr int kMany = 16;
  const Bounds bounds = bounds_of(X);
  if (X.cols >= kMany && std::ranges::count(bounds.low, bounds.low[0]) == X.cols) return 1;
  const Point variances = column_variances(X);
  double least = kInfinity;
  double most = 0;
  for (int j = 0; j < X.cols; ++j) {
    if (bounds.low[j] == bounds.high[j] || variances[j] == 0) continue;
    least = std::min(least, variances[j]);
    most = std::max(most, variances[j]);
  }
  return most > 0 ? std::sqrt(most) / std::sqrt(least) : 1;
}

std::shared_ptr<Transformer> reuse(std::shared_ptr<Transformer>& kept, const Stage& stage,
                                   double seed, const Value& X, const std::vector<int>& classes) {
  const Estimator& estimator = find_estimator(stage.id);
  Record inputs{{"X", X}};
  if (count(estimator.fit_signature.inputs) > 1) {
    std::vector<double> y(classes.begin(), classes.end());
    y.resize(X.matrix().rows, -1);
    if (std::ranges::min(y) < 0)
      throw Error(Error::kInvalidData, {"pipeline.error.classes", {{"name", stage.id + ".title"}}});
    inputs.set("y", std::move(y));
  }
  const Record parameters = effective_parameters(estimator, stage.chosen, seed, X, inputs["y"]);
  if (!kept || &kept->fit.estimator() != &estimator || kept->parameters != parameters ||
      kept->inputs != inputs) {
    kept = std::make_shared<Transformer>(estimator, parameters, std::move(inputs),
                                         estimator.spec.kind == Spec::Kind::reduce);
  }
  return kept;
}

/// Keeps the columns that are on the plot.
LinearMap selection(const Prepared& prepared, int columns) {
  const int sides = prepared.solid ? 3 : std::min(columns, 2);
  const int chosen[] = {prepared.axes.x, prepared.axes.y, prepared.depth};
  LinearMap map{Matrix(sides, columns), Point(columns), Point(sides)};
  for (int a = 0; a < sides; ++a) map.matrix(a, chosen[a]) = 1;
  return map;
}

Matrix places_of(const Matrix& X, const Prepared& prepared) {
  const int chosen[] = {prepared.axes.x, prepared.axes.y, prepared.depth};
  Matrix places(X.rows, prepared.solid ? 3 : std::min(X.cols, 2));
  for (int i = 0; i < X.rows; ++i) {
    for (int a = 0; a < places.cols; ++a) places(i, a) = X(i, chosen[a]);
  }
  return places;
}

/// The two columns that vary most.
Axes lively_axes(const Matrix& X) {
  Point variances = column_variances(X);
  const auto take = [&] {
    const auto most = std::ranges::max_element(variances);
    *most = -1;
    return static_cast<int>(most - variances.begin());
  };
  return {take(), take()};
}

/// Settles what the plot shows, for the stages that have finished.
void choose_view(const FitSpec& spec, Pipeline& pipeline) {
  Prepared& prepared = pipeline.prepared;
  const ViewSpec& asked = spec.view;
  const Transformer* reducer = pipeline.reducer.get();
  const int columns = pipeline.points.matrix().cols;
  const bool chosen = reducer != nullptr && !spec.pipeline.reduce.id.empty();
  prepared.on_reduced = chosen && spec.pipeline.cluster_reduced;
  prepared.reducer_steps = chosen && asked.reducer_steps;
  const bool open = asked.view.empty() || asked.view == kProjectionView;
  // A reducer's steps start from its input, and end in the embedding by themselves.
  prepared.embedded =
      reducer != nullptr && !prepared.reducer_steps &&
      (open ? columns > 2 || prepared.on_reduced : asked.view.starts_with("embedding"));
  const Matrix& viewed = pipeline.viewed().matrix();
  const bool generated = !spec.recipe.generator.id.empty();
  const bool sculpted = viewed.cols == 3 && (prepared.embedded || generated) && !asked.has_axes();
  prepared.solid = viewed.cols > 2 && (open ? sculpted : asked.view.ends_with("3d"));
  const std::vector<std::string> names =
      prepared.embedded ? std::vector<std::string>() : pipeline.column_names;
  prepared.axes = asked.plane(viewed.cols, names);
  prepared.depth = std::min(asked.column(2, names), viewed.cols - 1);
  // The first columns of images are corner pixels, which are blank in all of them.
  const bool pixels = !prepared.solid && !asked.has_axes() && image_side(names) > 0;
  if (pixels) prepared.axes = lively_axes(viewed);
  if (pipeline.scaler || prepared.embedded || prepared.solid || pixels)
    prepared.places = places_of(viewed, prepared);

  const Transformer* last = prepared.on_reduced ? reducer : pipeline.scaler.get();
  if (last != nullptr) prepared.span = last->bounds.longest_side();
  prepared.marked =
      prepared.on_reduced == prepared.embedded || (prepared.embedded && reducer->is_linear());
}

std::vector<std::string> traits_of(const Pipeline& pipeline, bool unasked) {
  std::vector<std::string> traits;
  if (pipeline.points.matrix().cols > 2 || !pipeline.column_names.empty())
    traits.emplace_back("table");
  if (unasked) traits.emplace_back(kProjectionView);
  if (!pipeline.reducer || unasked) return traits;
  if (pipeline.reducer->is_linear()) traits.emplace_back("linear");
  if (find_method(pipeline.reducer->fit.estimator(), "reconstruction_error") != nullptr &&
      image_side(pipeline.column_names) > 0)
    traits.emplace_back("rebuildable");
  return traits;
}

}  // namespace

Value Pipeline::training(const Value& rows) const {
  return trained == 0 || trained == rows.matrix().rows ? rows
                                                       : rows_between(rows.matrix(), 0, trained);
}

void Pipeline::project(Marks& marks, bool from_reduced) const {
  if (from_reduced != prepared.embedded) {
    if (from_reduced || !reducer->is_linear()) {
      marks = {.highlighted = std::move(marks.highlighted)};
      return;
    }
    reducer->map().carry(marks);
  }
  const int columns = viewed().matrix().cols;
  prepared.solid ? selection(prepared, columns).carry(marks)
                 : cp::project(marks, columns, prepared.axes);
}

void Pipeline::annotate(Frame& frame) const {
  if (!reducer || prepared.has(kProjectionView)) return;
  const Story& story = reducer->fit.story();
  std::vector<Chart> charts = story.frame(story.steps()).charts;
  claim_guides(charts);
  for (Chart& chart : charts) frame.charts.push_back(std::move(chart));
  if (prepared.embedded || !reducer->is_linear() || !frame.positions.empty() || story.steps() < 2)
    return;
  Frame before = story.frame(story.steps() - 1);
  if (!before.positions.empty()) return;
  project(before.marks, false);
  for (Segments& lines : before.marks.segments) {
    if (lines.style == Segments::Style::arrow) frame.marks.segments.push_back(std::move(lines));
  }
}

// In a step's own space they have no place until the last, and hide behind the first row.
void Pipeline::complete(Frame& frame, bool last) const {
  const int rows = points.matrix().rows;
  if (reducer->output.matrix().rows == rows) return;
  if (last && !frame.positions.empty()) frame.positions = places_of(reduced.matrix(), {});
  const bool hidden = !last && !frame.positions.empty();
  const auto lengthen = [&](auto& items, auto plain) {
    if (!items.empty()) items.resize(rows, hidden ? items[0] : plain);
  };
  if (hidden) frame.labels.resize(std::min(count(frame.labels), frame.positions.rows));
  lengthen(frame.labels, kUnassigned);
  lengthen(frame.roles, Role::unvisited);
  lengthen(frame.strengths, 1.0F);
  for (Matrix* each : {&frame.positions, &frame.shares}) {
    while (!each->empty() && each->rows < rows) each->append_row(each->point(0).data());
  }
}

Run PipelineCache::prepare(const FitRequest& request, Pipeline& pipeline, Outcome& outcome) {
  const FitSpec& spec = request.spec;
  const Stage unasked = first_reducer(request);
  const Stage& reduce = unasked.id.empty() ? spec.pipeline.reduce : unasked;
  const std::vector<int>& classes = request.classes;
  pipeline = {.points = request.points,
              .column_names = names_of(request.columns),
              .trained = std::min(spec.trained, request.points.matrix().rows)};
  Prepared& prepared = pipeline.prepared;
  Stage scale = spec.pipeline.scale;
  const Value training = pipeline.training(pipeline.points);
  const std::vector<double> groups = one_hot_groups(request.columns);
  if (!groups.empty()) scale.chosen.set("one_hot", groups);
  // Beside numbers in their own units, a category would weigh anything at all.
  if (scale.id.empty() && !groups.empty() && !has_place(request.columns)) scale.id = "standard";
  if (scale.id.empty() && !request.columns.empty() && !has_place(request.columns)) {
    if (measured_ != training) spread_ratio_ = spread_ratio(training.matrix());
    measured_ = training;
    if (spread_ratio_ > kWideSpread) scale.id = "standard", prepared.spread_ratio = spread_ratio_;
  }
  double spent = 0;
  if (!scale.id.empty() && scale.id != kUnscaled) {
    const auto scaler = reuse(scaler_, scale, spec.seed, training, classes);
    co_await scaler->finish(spent);
    co_await scaler->extend(pipeline.points.matrix(), pipeline.rescaled);
    pipeline.scaler = scaler;
    prepared.scale = scale.id;
  }
  if (!reduce.id.empty()) {
    Pipeline so_far = pipeline;
    choose_view(spec, so_far);
    outcome.prepared = so_far.prepared;
    // One that cannot place new points may see them all, so long as it is only for viewing.
    const bool places = find_method(find_estimator(reduce.id), "transform") != nullptr;
    const Value seen = places ? pipeline.training(pipeline.scaled()) : pipeline.scaled();
    if (unasked.id.empty() && spec.pipeline.cluster_reduced &&
        seen.matrix().rows > training.matrix().rows) {
      throw Error(Error::kInvalidData,
                  {"pipeline.error.novelty", {{"name", reduce.id + ".title"}}});
    }
    const auto reducer = reuse(reducer_, reduce, spec.seed, seen, classes);
    prepared.reduce = outcome.prepared.reduce = {reduce.id, reducer->parameters};
    co_await reducer->finish(spent);
    co_await reducer->extend(pipeline.scaled().matrix(), pipeline.reduced);
    pipeline.reducer = reducer;
    prepared.components = reducer->output.matrix().cols;
    outcome.warnings = reducer->fit.model().warnings;
  }
  choose_view(spec, pipeline);
  prepared.traits = traits_of(pipeline, !unasked.id.empty());
  for (const Value& name : spec.view.axes) {
    if (name.is_text() && std::ranges::count(pipeline.column_names, name.text()) == 0)
      outcome.warnings.push_back({"pipeline.warning.column", {{"name", name}}});
  }
  outcome.prepared = prepared;
  // The time that is reported is the model's own.
  outcome.milliseconds = -spent;
}

void claim_guides(std::vector<Chart>& charts) {
  for (Chart& chart : charts) {
    for (Guide& guide : chart.guides) {
      if (guide.parameter.empty() || guide.parameter == "step") continue;
      guide.parameter.insert(0, kReducePrefix);
      guide.whole = guide.vertical;
    }
  }
}

}  // namespace cp::inline pipeline
