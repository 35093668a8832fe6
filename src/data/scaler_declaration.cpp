#include <algorithm>
#include <cmath>

#include "core/validate.hpp"
#include "data/declarations.hpp"
#include "data/scaler_story.hpp"

namespace cp::inline data {
namespace {

constexpr Attribute<double> kRowsSeen{"n_samples_seen_"};
constexpr Attribute<std::vector<double>> kOrigin{"_origin"};
constexpr Attribute<std::vector<double>> kUnit{"_unit"};
constexpr Attribute<double> kStart{"_start"};
constexpr Attribute<std::vector<double>> kSeenMean{"_mean"};
constexpr Attribute<std::vector<double>> kSeenVariance{"_variance"};
constexpr Attribute<std::vector<double>> kLeast{"data_min_"};
constexpr Attribute<std::vector<double>> kMost{"data_max_"};
constexpr Attribute<std::vector<double>> kWidths{"data_range_"};

struct Settings {
  bool with_mean = false;
  bool with_std = false;
  Value feature_range;
  bool clip = false;
};

double rows_seen(const Model& model) {
  return model.has(kRowsSeen) ? model[kRowsSeen] : 0;
}

Scaling scaling_of(const Model& model) {
  return {model[kOrigin], model[kUnit], model[kStart]};
}

Value learn_standard(const Arguments& arguments, Model& model) {
  const auto settings = arguments.read<Settings>();
  ColumnMoments moments{rows_seen(model)};
  if (moments.rows > 0) {
    moments.mean = model[kSeenMean];
    moments.variance = model[kSeenVariance];
  }
  moments.add(arguments.X());

  const bool centres = settings.with_mean;
  const bool divides = settings.with_std;
  Point unit(moments.mean.size(), 1);
  for (int j = 0; j < count(unit) && divides; ++j) {
    unit[j] = usable_spread(std::sqrt(moments.variance[j]), moments.mean[j]);
  }
  model.attributes.merge({{"mean_", centres || divides ? Value(moments.mean) : Value()},
                          {"var_", divides ? Value(moments.variance) : Value()},
                          {"scale_", divides ? Value(unit) : Value()},
                          kRowsSeen(moments.rows),
                          kSeenMean(moments.mean),
                          kSeenVariance(moments.variance),
                          kOrigin(centres ? moments.mean : Point(unit.size())),
                          kUnit(unit),
                          kStart(0)});
  return {};
}

std::vector<double> feature_range(const Arguments& arguments) {
  const auto settings = arguments.read<Settings>();
  require_shape("feature_range", settings.feature_range, {2});
  const std::vector<double>& range = settings.feature_range.reals();
  if (range[1] - range[0] >= 1 / kMaxMagnitude) return range;
  throw Error(Error::kInvalidParameter,
              {"min-max.error.range", {{"low", range[0]}, {"high", range[1]}}});
}

Value learn_min_max(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  const std::vector<double> range = feature_range(arguments);
  const double seen = rows_seen(model);
  Bounds box = bounds_of(X);
  Point width(X.cols);
  Point unit(X.cols);
  Point scale(X.cols);
  Point intercept(X.cols);
  for (int j = 0; j < X.cols; ++j) {
    if (seen > 0) {
      box.low[j] = std::min(box.low[j], model[kLeast][j]);
      box.high[j] = std::max(box.high[j], model[kMost][j]);
    }
    width[j] = box.high[j] - box.low[j];
    unit[j] = usable_spread(width[j], box.low[j]) / (range[1] - range[0]);
    scale[j] = 1 / unit[j];
    intercept[j] = range[0] - box.low[j] * scale[j];
  }
  model.attributes.merge({{"min_", intercept},
                          {"scale_", scale},
                          kLeast(box.low),
                          kMost(box.high),
                          kWidths(width),
                          kRowsSeen(seen + X.rows),
                          kOrigin(box.low),
                          kUnit(unit),
                          kStart(range[0])});
  return {};
}

Value transform(const Arguments& arguments, Model& model) {
  Matrix scaled = scaling_of(model).apply(arguments.X());
  if (arguments.read<Settings>().clip) {
    const std::vector<double> range = feature_range(arguments);
    for (double& x : scaled.data) x = std::clamp(x, range[0], range[1]);
  }
  return scaled;
}

Value inverse_transform(const Arguments& arguments, Model& model) {
  return scaling_of(model).undo(arguments.X());
}

Run fit_standard(const Arguments& arguments, Model& model) {
  const auto settings = arguments.read<Settings>();
  learn_standard(arguments, model);
  if (!model.watched) co_return;
  Point deviations = model[kSeenVariance];
  for (double& x : deviations) x = std::sqrt(x);
  model.story =
      scaler_story(arguments.X(), scaling_of(model), deviations,
                   {"standard.step.measure",
                    settings.with_mean ? "standard.step.shift" : "standard.step.no_shift",
                    settings.with_std ? "standard.step.divide" : "standard.step.no_divide"});
}

Run fit_min_max(const Arguments& arguments, Model& model) {
  learn_min_max(arguments, model);
  if (!model.watched) co_return;
  model.story = scaler_story(arguments.X(), scaling_of(model), model[kWidths],
                             {"min-max.step.measure", "min-max.step.shift", "min-max.step.divide"});
}

Estimator scaler(const char* id, const char* name, Parameters parameters,
                 Value (*learn)(const Arguments& arguments, Model& model)) {
  parameters.push_back({.name = "copy", .types = takes::flag, .initial = true});
  return {.spec = {id, name, std::move(parameters), 3, Spec::Kind::scale},
          .outputs = {kRowsSeen},
          .methods = {{"transform", {{samples_input()}, {}, "Tensor"}, transform},
                      {"inverse_transform", {{samples_input()}, {}, "Tensor"}, inverse_transform},
                      {"partial_fit", {{samples_input()}, {}, "this"}, learn, true}},
          .max_rows = [](const Arguments&, int columns) { return kMaxCells / columns; },
          .sklearn = {.module = "preprocessing"}};
}

}  // namespace

Estimator declare_standard_scaler() {
  Estimator estimator = scaler("standard", "StandardScaler",
                               {parameter("with_mean", &Settings::with_mean, {.initial = true}),
                                parameter("with_std", &Settings::with_std, {.initial = true})},
                               learn_standard);
  for (const char* name : {"mean_", "var_", "scale_"}) {
    estimator.outputs.push_back({name, "Float64Array | null"});
  }
  estimator.fit = fit_standard;
  return estimator;
}

Estimator declare_min_max_scaler() {
  Estimator estimator =
      scaler("min-max", "MinMaxScaler",
             {parameter("feature_range", &Settings::feature_range,
                        {.types = takes::vector, .initial = std::vector<double>{0, 1}}),
              parameter("clip", &Settings::clip, {.initial = false})},
             learn_min_max);
  for (const char* name : {"min_", "scale_", "data_min_", "data_max_", "data_range_"}) {
    estimator.outputs.push_back({name, "Float64Array"});
  }
  estimator.fit = fit_min_max;
  return estimator;
}

}  // namespace cp::inline data
