#include <algorithm>
#include <array>
#include <numeric>

#include "cluster/kernel/bandwidth.hpp"
#include "cluster/kernel/declarations.hpp"
#include "cluster/kernel/kernel_density_story.hpp"
#include "core/rounding.hpp"
#include "data/declarations.hpp"
#include "declaration/arguments.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline cluster {
namespace {

// In the order of `Kernel`.
constexpr std::array kKernelNames{"gaussian",    "tophat", "epanechnikov",
                                  "exponential", "linear", "cosine"};

double bandwidth_of(const Value& given, const Matrix& X) {
  if (given.is_number()) return given.number();
  if (given.is("scott")) return scott_bandwidth(X);
  if (given.is("silverman")) return silverman_bandwidth(X);
  const double bandwidth = textbook_bandwidth(X);
  if (bandwidth == 0) throw Error(Error::kInvalidData, {"kernel-density.error.no_spread"});
  return bandwidth;
}

KernelDensityOptions fitted_options(const Record& arguments, const Model& model) {
  return {kernel_of(arguments), model.attributes["bandwidth_"].number(),
          read_metric(arguments, model.attributes["_X"].matrix())};
}

Run cache_density(const Record& arguments, Model& model) {
  const auto density = std::make_shared<KernelDensity>();
  co_await density->build(model.attributes["_X"].matrix(), model.attributes["_weights"].reals(),
                          fitted_options(arguments, model));
  model.cache = density;
}

std::shared_ptr<KernelDensity> density_of(const Record& arguments, Model& model) {
  if (!model.cache.has_value()) cache_density(arguments, model).finish();
  return std::any_cast<std::shared_ptr<KernelDensity>>(model.cache);
}

Run fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  const std::vector<double> weights = sample_weights(arguments, X.rows);
  if (!weights.empty() && std::ranges::max(weights) == 0) {
    throw Error(Error::kInvalidData, {"kernel-density.error.no_weight"});
  }
  model.attributes = {{"bandwidth_", bandwidth_of(arguments["bandwidth"], X)},
                      {"_X", arguments["X"]},
                      {"_weights", weights}};
  const KernelDensityOptions options = fitted_options(arguments, model);
  co_yield Checkpoint{};
  if (!model.watched) co_return;
  co_await cache_density(arguments, model);
  model.story = tell_kernel_density(arguments["X"].shared_matrix(), weights, options,
                                    density_of(arguments, model));
}

Value score_samples(const Record& arguments, Model& model) {
  return density_of(arguments, model)->log_densities(arguments["X"].matrix());
}

Value score(const Record& arguments, Model& model) {
  const Value logs = score_samples(arguments, model);
  return std::accumulate(logs.reals().begin(), logs.reals().end(), 0.0);
}

Value sample(const Record& arguments, Model& model) {
  const KernelDensityOptions options = fitted_options(arguments, model);
  if (options.kernel != Kernel::gaussian && options.kernel != Kernel::tophat) {
    throw Error(Error::kInvalidParameter,
                {"kernel-density.error.cannot_sample", {{"kernel", arguments["kernel"]}}});
  }
  const Matrix& X = model.attributes["_X"].matrix();
  require_generable("n_samples", arguments["n_samples"].number(), X.cols);
  RandomState random = random_state(arguments);
  return sample_density(X, model.attributes["_weights"].reals(), options,
                        arguments["n_samples"].integer(), random);
}

// The data and its tree take about six copies of each row.
int max_rows(const Record& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (48.0 * columns + 60));
}

// The textbook rule assumes one bell curve, and blurs clusters; half of it shows them. The other
// kernels are scaled to spread about as far as the Gaussian.
Record suggest(const Record& arguments, const Record& chosen) {
  if (chosen.has("bandwidth")) return {};
  const Kernel kernel = kernel_of(arguments);
  const double share = is_compact(kernel) ? 1.2 : kernel == Kernel::gaussian ? 0.5 : 0.3;
  const double bandwidth = share * textbook_bandwidth(arguments["X"].matrix());
  return {{"bandwidth", bandwidth > 0 ? round_to_digits(bandwidth, 2) : 1}};
}

Parameters parameters() {
  return {
      {.name = "bandwidth",
       .types = takes::real,
       .initial = 1,
       .range = above(0),
       .choices = {"scott", "silverman", "textbook"},
       .control = bandwidth_control()},
      {.name = "kernel",
       .initial = "gaussian",
       .choices = {kKernelNames.begin(), kKernelNames.end()},
       .control = {.place = Control::Place::main}},
      {.name = "metric",
       .initial = "euclidean",
       .choices = {"euclidean", "manhattan", "chebyshev", "minkowski", "haversine"}},
      // These only trade accuracy or memory for time, so the exact answer honours any value.
      {.name = "algorithm", .initial = "auto", .choices = {"auto", "kd_tree", "ball_tree"}},
      {.name = "atol", .types = takes::real, .initial = 0, .range = at_least(0)},
      {.name = "rtol", .types = takes::real, .initial = 0, .range = at_least(0)},
      {.name = "breadth_first", .types = takes::flag, .initial = true},
      {.name = "leaf_size", .types = takes::integer, .initial = 40, .range = at_least(1)},
  };
}

}  // namespace

Kernel kernel_of(const Record& arguments) {
  return static_cast<Kernel>(std::ranges::find(kKernelNames, arguments["kernel"].text()) -
                             kKernelNames.begin());
}

Estimator kernel_density_declaration() {
  Parameter weights = sample_weight_option();
  weights.range = at_least(0);
  const Parameter size{
      .name = "n_samples", .types = takes::integer, .initial = 1, .range = at_least(1)};
  return {.spec = {"kernel-density", "KernelDensity", parameters(), 4},
          .fit_signature = {{samples_input()}, {weights}},
          .outputs = {{"bandwidth_", "number"}},
          .methods = {{"score_samples", {{samples_input()}, {}, "Float64Array"}, score_samples},
                      {"score", {{samples_input()}, {}, "number"}, score},
                      {"sample", {{size}, {random_state_parameter()}, "Tensor"}, sample}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest};
}

}  // namespace cp::inline cluster
