#include "cluster/kernel/bandwidth.hpp"
#include "cluster/kernel/declarations.hpp"
#include "cluster/kernel/mean_shift/mean_shift_story.hpp"
#include "core/rounding.hpp"
#include "declaration/arguments.hpp"

namespace cp::inline cluster {
namespace {

Window window_of(const Record& arguments) {
  return arguments["kernel"].is("gaussian") ? Window::gaussian : Window::flat;
}

// A Gaussian window reaches about twice as far as a flat one of the same bandwidth.
double suggested_bandwidth(const Record& arguments) {
  const double share = window_of(arguments) == Window::gaussian ? 0.5 : 1;
  return round_to_digits(share * usable_bandwidth(arguments["X"].matrix()), 2);
}

Value choose_seeds(const Record& arguments, double bandwidth, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  if (const Value& given = arguments["seeds"]; !given.is_none()) {
    require_shape(arguments, "seeds", {std::max(given.matrix().rows, 1), X.cols});
    return given;
  }
  if (!arguments["bin_seeding"].flag() || bandwidth == 0) return arguments["X"];
  Matrix seeds = binned_seeds(X, bandwidth, arguments["min_bin_freq"].integer());
  if (seeds.empty()) {
    throw Error(Error::kInvalidParameter,
                {"mean-shift.error.no_bins",
                 {{"value", arguments["min_bin_freq"]}, {"bandwidth", bandwidth}}});
  }
  if (seeds.rows < X.rows) return seeds;
  model.warnings.push_back({"mean-shift.warning.bins", {{"bandwidth", bandwidth}}});
  return arguments["X"];
}

Run fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  MeanShiftOptions options{.bandwidth = arguments["bandwidth"].number(),
                           .window = window_of(arguments),
                           .max_iter = arguments["max_iter"].integer(),
                           .cluster_all = arguments["cluster_all"].flag()};
  if (arguments["bandwidth"].is_none()) {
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
  model.attributes = {{"cluster_centers_", result.modes},
                      {"labels_", result.labels},
                      {"n_iter_", count(result.rounds) - 1},
                      {"bandwidth_", options.bandwidth}};
  if (!model.watched) co_return;
  co_await tell_mean_shift(arguments["X"].shared_matrix(), seeds.matrix(), options,
                           std::move(result), model.story);
}

Value predict(const Record& arguments, Model& model) {
  std::vector<int> labels;
  label_by_mode(arguments["X"].matrix(), model.attributes["cluster_centers_"].matrix(), kInfinity,
                labels)
      .finish();
  return labels;
}

// The data, its trees and the windows take about ten copies of each row.
int max_rows(const Record& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (80.0 * columns + 100));
}

Record suggest(const Record& arguments, const Record& chosen) {
  Record suggested;
  if (!chosen.has("bandwidth")) suggested.set("bandwidth", suggested_bandwidth(arguments));
  // Beyond these sizes, a window on every point no longer keeps up with a slider. With many
  // columns, the corner of a bin is too far from its points to be a seed.
  const Matrix& X = arguments["X"].matrix();
  const int most_seeds = window_of(arguments) == Window::gaussian ? 600 : 4000;
  suggested.set("bin_seeding", X.rows > most_seeds && X.cols <= 4);
  return suggested;
}

Parameters parameters() {
  const Control more{.place = Control::Place::more};
  return {
      {.name = "bandwidth",
       .types = takes::real | takes::none,
       .range = above(0),
       .control = bandwidth_control()},
      {.name = "kernel",
       .initial = "flat",
       .choices = {"flat", "gaussian"},
       .control = {.place = Control::Place::main}},
      {.name = "seeds", .types = takes::matrix | takes::none},
      {.name = "bin_seeding", .types = takes::flag, .initial = false, .control = more},
      {.name = "min_bin_freq",
       .types = takes::integer,
       .initial = 1,
       .range = at_least(1),
       .control = {.place = more.place, .low = 1, .high = 30, .only_if = "bin_seeding=true"}},
      {.name = "cluster_all", .types = takes::flag, .initial = true, .control = more},
      {.name = "max_iter",
       .types = takes::integer,
       .initial = 300,
       .range = at_least(0),
       .control = {.place = more.place, .low = 1, .high = 300, .logarithmic = true}},
  };
}

}  // namespace

Estimator mean_shift_declaration() {
  return {.spec = {"mean-shift", "MeanShift", parameters(), 6},
          .outputs = {{"cluster_centers_", "Tensor"},
                      {"labels_", "Int32Array"},
                      {"n_iter_", "number"},
                      {"bandwidth_", "number"}},
          .methods = {{"predict", {{samples_input()}, {}, "Int32Array"}, predict}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest};
}

}  // namespace cp::inline cluster
