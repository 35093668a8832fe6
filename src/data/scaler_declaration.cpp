#include <algorithm>
#include <cmath>

#include "core/validate.hpp"
#include "data/declarations.hpp"
#include "data/scaler_story.hpp"
#include "declaration/arguments.hpp"

namespace cp::inline data {
namespace {

Scaling scaling_of(const Model& model) {
  const Record& fitted = model.attributes;
  return {fitted["_origin"].reals(), fitted["_unit"].reals(), fitted["_start"].number()};
}

Value learn_standard(const Record& arguments, Model& model) {
  Record& fitted = model.attributes;
  ColumnMoments moments{fitted["n_samples_seen_"].number()};
  if (moments.rows > 0) {
    moments.mean = fitted["_mean"].reals();
    moments.variance = fitted["_variance"].reals();
  }
  moments.add(arguments["X"].matrix());

  const bool centres = arguments["with_mean"].flag();
  const bool divides = arguments["with_std"].flag();
  Point unit(moments.mean.size(), 1);
  for (int j = 0; j < count(unit) && divides; ++j) {
    unit[j] = usable_spread(std::sqrt(moments.variance[j]), moments.mean[j]);
  }
  fitted.merge({{"mean_", centres || divides ? Value(moments.mean) : Value()},
                {"var_", divides ? Value(moments.variance) : Value()},
                {"scale_", divides ? Value(unit) : Value()},
                {"n_samples_seen_", moments.rows},
                {"_mean", moments.mean},
                {"_variance", moments.variance},
                {"_origin", centres ? moments.mean : Point(unit.size())},
                {"_unit", unit},
                {"_start", 0}});
  return {};
}

const std::vector<double>& feature_range(const Record& arguments) {
  require_shape(arguments, "feature_range", {2});
  const std::vector<double>& range = arguments["feature_range"].reals();
  if (range[1] - range[0] >= 1 / kMaxMagnitude) return range;
  throw Error(Error::kInvalidParameter,
              {"min-max.error.range", {{"low", range[0]}, {"high", range[1]}}});
}

Value learn_min_max(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  const std::vector<double>& range = feature_range(arguments);
  Record& fitted = model.attributes;
  const double seen = fitted["n_samples_seen_"].number();
  Bounds box = bounds_of(X);
  Point width(X.cols);
  Point unit(X.cols);
  Point scale(X.cols);
  Point intercept(X.cols);
  for (int j = 0; j < X.cols; ++j) {
    if (seen > 0) {
      box.low[j] = std::min(box.low[j], fitted["data_min_"].reals()[j]);
      box.high[j] = std::max(box.high[j], fitted["data_max_"].reals()[j]);
    }
    width[j] = box.high[j] - box.low[j];
    unit[j] = usable_spread(width[j], box.low[j]) / (range[1] - range[0]);
    scale[j] = 1 / unit[j];
    intercept[j] = range[0] - box.low[j] * scale[j];
  }
  fitted.merge({{"min_", intercept},
                {"scale_", scale},
                {"data_min_", box.low},
                {"data_max_", box.high},
                {"data_range_", width},
                {"n_samples_seen_", seen + X.rows},
                {"_origin", box.low},
                {"_unit", unit},
                {"_start", range[0]}});
  return {};
}

Value transform(const Record& arguments, Model& model) {
  Matrix scaled = scaling_of(model).apply(arguments["X"].matrix());
  if (arguments["clip"].flag()) {
    const std::vector<double>& range = feature_range(arguments);
    for (double& x : scaled.data) x = std::clamp(x, range[0], range[1]);
  }
  return scaled;
}

Value inverse_transform(const Record& arguments, Model& model) {
  return scaling_of(model).undo(arguments["X"].matrix());
}

Run fit_standard(const Record& arguments, Model& model) {
  learn_standard(arguments, model);
  if (!model.watched) co_return;
  Point deviations = model.attributes["_variance"].reals();
  for (double& x : deviations) x = std::sqrt(x);
  model.story = scaler_story(
      arguments["X"].matrix(), scaling_of(model), deviations,
      {"standard.step.measure",
       arguments["with_mean"].flag() ? "standard.step.shift" : "standard.step.no_shift",
       arguments["with_std"].flag() ? "standard.step.divide" : "standard.step.no_divide"});
}

Run fit_min_max(const Record& arguments, Model& model) {
  learn_min_max(arguments, model);
  if (!model.watched) co_return;
  model.story = scaler_story(arguments["X"].matrix(), scaling_of(model),
                             model.attributes["data_range_"].reals(),
                             {"min-max.step.measure", "min-max.step.shift", "min-max.step.divide"});
}

Parameter flag(const char* name, bool initial) {
  return {.name = name, .types = takes::flag, .initial = initial};
}

Estimator scaler(const char* id, const char* name, Parameters parameters,
                 Value (*learn)(const Record& arguments, Model& model)) {
  parameters.push_back(flag("copy", true));
  return {.spec = {id, name, std::move(parameters), 3, Spec::Kind::scale},
          .outputs = {{"n_samples_seen_", "number"}},
          .methods = {{"transform", {{samples_input()}, {}, "Tensor"}, transform},
                      {"inverse_transform", {{samples_input()}, {}, "Tensor"}, inverse_transform},
                      {"partial_fit", {{samples_input()}, {}, "this"}, learn, true}},
          .max_rows = [](const Record&, int columns) { return kMaxCells / columns; }};
}

}  // namespace

Estimator standard_scaler_declaration() {
  Estimator estimator = scaler("standard", "StandardScaler",
                               {flag("with_mean", true), flag("with_std", true)}, learn_standard);
  for (const char* name : {"mean_", "var_", "scale_"}) {
    estimator.outputs.push_back({name, "Float64Array | null"});
  }
  estimator.fit = fit_standard;
  return estimator;
}

Estimator min_max_scaler_declaration() {
  Estimator estimator = scaler(
      "min-max", "MinMaxScaler",
      {{.name = "feature_range", .types = takes::vector, .initial = std::vector<double>{0, 1}},
       flag("clip", false)},
      learn_min_max);
  for (const char* name : {"min_", "scale_", "data_min_", "data_max_", "data_range_"}) {
    estimator.outputs.push_back({name, "Float64Array"});
  }
  estimator.fit = fit_min_max;
  return estimator;
}

}  // namespace cp::inline data
