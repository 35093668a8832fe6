#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "core/validate.hpp"
#include "data/declarations.hpp"
#include "data/scaler_story.hpp"
#include "linalg/chi_squared.hpp"
#include "linalg/selection.hpp"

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
  Value quantile_range;
  bool unit_variance = false;
  Value one_hot;
};

/// The columns of each category. They share one unit, which makes them weigh as one column.
std::vector<std::vector<int>> one_hot_blocks(const Arguments& arguments) {
  const Value groups = arguments.read<Settings>().one_hot;
  if (groups.is_none()) return {};
  require_shape("one_hot", groups, {arguments.X().cols});
  std::map<double, std::vector<int>> by_number;
  for (int j = 0; j < arguments.X().cols; ++j) {
    if (const double number = groups.reals()[j]; number >= 0) by_number[number].push_back(j);
  }
  std::vector<std::vector<int>> blocks;
  blocks.reserve(by_number.size());
  for (auto& [number, block] : by_number) blocks.push_back(std::move(block));
  return blocks;
}

/// The root of their total variance, or 1 if they are constant.
double joint_deviation(const std::vector<int>& block, const Point& variances) {
  double total = 0;
  for (const int j : block) total += variances[j];
  return usable_spread(std::sqrt(total), 1);
}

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
  for (const std::vector<int>& block : one_hot_blocks(arguments)) {
    const double deviation = divides ? joint_deviation(block, moments.variance) : 1;
    for (const int j : block) unit[j] = deviation;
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
  }
  // Two rows of a category differ in two of its columns.
  for (const std::vector<int>& block : one_hot_blocks(arguments)) {
    double widest = 0;
    for (const int j : block) widest = std::max(widest, width[j]);
    for (const int j : block)
      unit[j] = usable_spread(std::numbers::sqrt2 * widest, 1) / (range[1] - range[0]);
  }
  for (int j = 0; j < X.cols; ++j) {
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

/// How far apart two percentiles of a standard normal distribution are.
double normal_width(double low, double high) {
  const auto place = [](double percent) {
    return std::copysign(std::sqrt(chi2_quantile(std::abs(percent / 50 - 1), 1)), percent - 50);
  };
  return place(high) - place(low);
}

Run fit_robust(const Arguments& arguments, Model& model) {
  const auto settings = arguments.read<Settings>();
  const Matrix& X = arguments.X();
  require_shape("quantile_range", settings.quantile_range, {2});
  const double low = settings.quantile_range.reals()[0];
  const double high = settings.quantile_range.reals()[1];
  const bool inner = low > 0 && low < high && high < 100;
  if (low > high || (settings.unit_variance && !inner)) {
    throw Error(Error::kInvalidParameter, {low > high ? "robust.error.range" : "robust.error.inner",
                                           {{"low", low}, {"high", high}}});
  }
  Point centre(X.cols);
  Point widths(X.cols);
  Point unit(X.cols);
  std::vector<double> column(X.rows);
  for (int j = 0; j < X.cols; ++j) {
    for (int i = 0; i < X.rows; ++i) column[i] = X(i, j);
    centre[j] = quantile(column, 0.5);
    widths[j] = quantile(column, high / 100) - quantile(column, low / 100);
    unit[j] = usable_spread(widths[j], centre[j]);
    co_yield Checkpoint{1.0 * j / X.cols};
  }
  // A category has no outliers, and its quantiles are mostly 0. It is scaled as a normal column of
  // its variance would be.
  const double normal = inner ? normal_width(low, high) : 1;
  if (const auto blocks = one_hot_blocks(arguments); !blocks.empty()) {
    ColumnMoments moments;
    moments.add(X);
    for (const std::vector<int>& block : blocks) {
      const double deviation = joint_deviation(block, moments.variance);
      for (const int j : block) centre[j] = moments.mean[j], unit[j] = normal * deviation;
    }
  }
  for (double& each : unit) each /= settings.unit_variance ? normal : 1;
  model.attributes = {{"center_", settings.with_mean ? Value(centre) : Value()},
                      {"scale_", settings.with_std ? Value(unit) : Value()},
                      kOrigin(settings.with_mean ? centre : Point(X.cols)),
                      kUnit(settings.with_std ? unit : Point(X.cols, 1)),
                      kStart(0)};
  if (!model.watched) co_return;
  model.story = scaler_story(
      X, scaling_of(model), widths,
      {"robust.step.measure", settings.with_mean ? "robust.step.shift" : "robust.step.no_shift",
       settings.with_std ? "robust.step.divide" : "robust.step.no_divide"});
}

/// With `learn`, it can be fitted a batch at a time.
Estimator scaler(const char* id, const char* name, Parameters parameters,
                 Value (*learn)(const Arguments& arguments, Model& model) = nullptr) {
  parameters.push_back({.name = "copy", .types = takes::flag, .initial = true});
  parameters.push_back(parameter("one_hot", &Settings::one_hot,
                                 {.types = takes::vector | takes::none, .range = at_least(-1)}));
  Estimator estimator{
      .spec = {id, name, std::move(parameters), 3, Spec::Kind::scale},
      .methods = {{"transform", {{samples_input()}, {}, "Tensor"}, transform},
                  {"inverse_transform", {{samples_input()}, {}, "Tensor"}, inverse_transform}},
      .max_rows = [](const Arguments&, int columns) { return kMaxCells / columns; },
      .sklearn = {.module = "preprocessing"}};
  if (learn == nullptr) return estimator;
  estimator.outputs.push_back(kRowsSeen);
  estimator.methods.push_back({"partial_fit", {{samples_input()}, {}, "this"}, learn, true});
  return estimator;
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

Estimator declare_robust_scaler() {
  Estimator estimator =
      scaler("robust", "RobustScaler",
             {parameter("with_centering", &Settings::with_mean, {.initial = true}),
              parameter("with_scaling", &Settings::with_std, {.initial = true}),
              parameter("quantile_range", &Settings::quantile_range,
                        {.types = takes::vector,
                         .initial = std::vector<double>{25, 75},
                         .range = between(0, 100)}),
              parameter("unit_variance", &Settings::unit_variance, {.initial = false})});
  for (const char* name : {"center_", "scale_"})
    estimator.outputs.push_back({name, "Float64Array | null"});
  estimator.fit = fit_robust;
  return estimator;
}

}  // namespace cp::inline data
