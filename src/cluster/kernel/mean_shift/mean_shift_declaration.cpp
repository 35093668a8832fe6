#include "cluster/kernel/bandwidth.hpp"
#include "cluster/kernel/declarations.hpp"
#include "cluster/kernel/mean_shift/mean_shift_story.hpp"
#include "core/rounding.hpp"
#include "declaration/run_hints.hpp"

namespace cp::inline cluster {
namespace {

struct Settings {
  std::optional<double> bandwidth;
  Value seeds;
  bool bin_seeding = false;
  int min_bin_freq = 0;
};

Window window_of(const Arguments& arguments) {
  return arguments.read<MeanShiftOptions>().window;
}

// A Gaussian window reaches about twice as far as a flat one of the same bandwidth.
double suggested_bandwidth(const Arguments& arguments) {
  const double share = window_of(arguments) == Window::gaussian ? 0.5 : 1;
  return round_to_digits(share * usable_bandwidth(arguments.X()), 2);
}

Value choose_seeds(const Arguments& arguments, double bandwidth, Model& model) {
  const auto settings = arguments.read<Settings>();
  const Matrix& X = arguments.X();
  if (const Value& given = settings.seeds; !given.is_none()) {
    require_shape("seeds", given, {std::max(given.matrix().rows, 1), X.cols});
    return given;
  }
  if (!settings.bin_seeding || bandwidth == 0) return arguments.samples();
  Matrix seeds = binned_seeds(X, bandwidth, settings.min_bin_freq);
  if (seeds.empty()) {
    throw Error(
        Error::kInvalidParameter,
        {"mean-shift.error.no_bins", {{"value", settings.min_bin_freq}, {"bandwidth", bandwidth}}});
  }
  if (seeds.rows < X.rows) return seeds;
  model.warnings.push_back({"mean-shift.warning.bins", {{"bandwidth", bandwidth}}});
  return arguments.samples();
}

Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  auto options = arguments.read<MeanShiftOptions>();
  if (const auto given = arguments.read<Settings>().bandwidth) {
    options.bandwidth = *given;
  } else {
    co_await mean_neighbour_distance(X, neighbour_rank(X.rows, kUsualQuantile), options.bandwidth);
  }
  if (options.bandwidth == 0) {
    model.warnings.push_back(
        {"mean-shift.warning.zero_bandwidth", {{"usable", suggested_bandwidth(arguments)}}});
  }
  const Value seeds = choose_seeds(arguments, options.bandwidth, model);

  MeanShiftResult result;
  co_await mean_shift(X, seeds.matrix(), options, result);
  if (result.modes.empty()) {
    throw Error(Error::kInvalidParameter,
                {"mean-shift.error.empty_windows", {{"bandwidth", options.bandwidth}}});
  }
  if (const int moving = result.rounds.back().moving; moving > 0) {
    model.warnings.push_back(
        {"mean-shift.warning.max_iter", {{"moving", moving}, {"max_iter", options.max_iter}}});
  }
  model.attributes = {kCentres(result.modes),
                      kLabels(result.labels),
                      {"n_iter_", count(result.rounds) - 1},
                      kBandwidth(options.bandwidth)};
  if (!model.watched) co_return;
  co_await tell_mean_shift(arguments.shared_X(), seeds.matrix(), options, std::move(result),
                           model.story);
}

Value predict(const Arguments& arguments, Model& model) {
  std::vector<int> labels;
  label_by_mode(arguments.X(), model[kCentres], kInfinity, labels).finish();
  return labels;
}

// The data, its trees and the windows take about ten copies of each row.
int max_rows(const Arguments& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (80.0 * columns + 100));
}

Record suggest(const Arguments& arguments, const Record& chosen) {
  Record suggested;
  if (!chosen.has("bandwidth")) suggested.set("bandwidth", suggested_bandwidth(arguments));
  // Beyond these sizes, a window on every point no longer keeps up with a slider. With many
  // columns, the corner of a bin is too far from its points to be a seed.
  const Matrix& X = arguments.X();
  const int most_seeds = window_of(arguments) == Window::gaussian ? 600 : 4000;
  suggested.set("bin_seeding", X.rows > most_seeds && X.cols <= 4);
  return suggested;
}

Parameters parameters() {
  const Control more{.place = Control::Place::more};
  return {
      parameter("bandwidth", &Settings::bandwidth,
                {.range = above(0), .control = bandwidth_control()}),
      parameter("kernel", &MeanShiftOptions::window,
                {.initial = "flat",
                 .choices = {"flat", "gaussian"},
                 .control = {.place = Control::Place::main}}),
      parameter("seeds", &Settings::seeds, {.types = takes::matrix | takes::none}),
      parameter("bin_seeding", &Settings::bin_seeding, {.initial = false, .control = more}),
      parameter(
          "min_bin_freq", &Settings::min_bin_freq,
          {.initial = 1,
           .range = at_least(1),
           .control = {.place = more.place, .low = 1, .high = 30, .only_if = "bin_seeding=true"}}),
      parameter("cluster_all", &MeanShiftOptions::cluster_all, {.initial = true, .control = more}),
      jobs_parameter(),
      parameter("max_iter", &MeanShiftOptions::max_iter,
                {.initial = 300,
                 .range = at_least(0),
                 .control = {.place = more.place, .low = 1, .high = 300, .logarithmic = true}}),
  };
}

}  // namespace

Estimator declare_mean_shift() {
  return {.spec = {.id = "mean-shift",
                   .name = "MeanShift",
                   .parameters = parameters(),
                   .code_lines = 6,
                   .idea = "density",
                   .best_data = "blobs",
                   .photo_size = "bandwidth",
                   .photo_parameters = {{"bin_seeding", true}}},
          .outputs = {kCentres, kLabels, {"n_iter_", "number"}, kBandwidth},
          .methods = {{"predict", {{samples_input()}, {}, "Int32Array"}, predict}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest,
          .sklearn = {.module = "cluster", .extensions = {{"kernel", {}}}}};
}

}  // namespace cp::inline cluster
