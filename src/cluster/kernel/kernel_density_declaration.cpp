#include <algorithm>
#include <array>
#include <numeric>

#include "cluster/kernel/bandwidth.hpp"
#include "cluster/kernel/declarations.hpp"
#include "cluster/kernel/kernel_density_story.hpp"
#include "core/rounding.hpp"
#include "data/declarations.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline cluster {
namespace {

constexpr Attribute<std::vector<double>> kWeights{"_weights"};

struct Settings {
  Value bandwidth;
  int n_samples = 0;
};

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

KernelDensityOptions fitted_options(const Arguments& arguments, const Model& model) {
  return {arguments.read<KernelDensityOptions>().kernel, model[kBandwidth],
          read_metric(arguments, model[kFittedRows])};
}

Run cache_density(const Arguments& arguments, Model& model) {
  const auto density = std::make_shared<KernelDensity>();
  co_await density->build(model[kFittedRows], model[kWeights], fitted_options(arguments, model));
  model.cache.keep(density);
}

std::shared_ptr<KernelDensity> density_of(const Arguments& arguments, Model& model) {
  using Kept = std::shared_ptr<KernelDensity>;
  if (model.cache.find<Kept>() == nullptr) cache_density(arguments, model).finish();
  return *model.cache.find<Kept>();
}

Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  const std::vector<double> weights = sample_weights(arguments, X.rows);
  if (!weights.empty() && std::ranges::max(weights) == 0) {
    throw Error(Error::kInvalidData, {"kernel-density.error.no_weight"});
  }
  model.attributes = {kBandwidth(bandwidth_of(arguments.read<Settings>().bandwidth, X)),
                      kFittedRows(arguments.shared_X()), kWeights(weights)};
  const KernelDensityOptions options = fitted_options(arguments, model);
  co_yield Checkpoint{};
  if (!model.watched) co_return;
  co_await cache_density(arguments, model);
  model.story =
      tell_kernel_density(arguments.shared_X(), weights, options, density_of(arguments, model));
}

Value score_samples(const Arguments& arguments, Model& model) {
  return density_of(arguments, model)->log_densities(arguments.X());
}

Value score(const Arguments& arguments, Model& model) {
  const Value logs = score_samples(arguments, model);
  return std::accumulate(logs.reals().begin(), logs.reals().end(), 0.0);
}

Value sample(const Arguments& arguments, Model& model) {
  const auto settings = arguments.read<Settings>();
  const KernelDensityOptions options = fitted_options(arguments, model);
  if (options.kernel != Kernel::gaussian && options.kernel != Kernel::tophat) {
    throw Error(Error::kInvalidParameter,
                {"kernel-density.error.cannot_sample",
                 {{"kernel", kKernelNames[static_cast<int>(options.kernel)]}}});
  }
  const Matrix& X = model[kFittedRows];
  require_generable("n_samples", settings.n_samples, X.cols);
  RandomState random = random_state(arguments);
  return sample_density(X, model[kWeights], options, settings.n_samples, random);
}

// The data and its tree take about six copies of each row.
int max_rows(const Arguments& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (48.0 * columns + 60));
}

// The textbook rule assumes one bell curve, and blurs clusters; half of it shows them. The other
// kernels are scaled to spread about as far as the Gaussian.
Record suggest(const Arguments& arguments, const Record& chosen) {
  if (chosen.has("bandwidth")) return {};
  const Kernel kernel = arguments.read<KernelDensityOptions>().kernel;
  const double share = is_compact(kernel) ? 1.2 : kernel == Kernel::gaussian ? 0.5 : 0.3;
  const double bandwidth = share * textbook_bandwidth(arguments.X());
  return {{"bandwidth", bandwidth > 0 ? round_to_digits(bandwidth, 2) : 1}};
}

Parameters parameters() {
  return {
      parameter("bandwidth", &Settings::bandwidth,
                {.types = takes::real,
                 .initial = 1,
                 .range = above(0),
                 .choices = {"scott", "silverman", "textbook"},
                 .control = bandwidth_control()}),
      parameter("kernel", &KernelDensityOptions::kernel,
                {.initial = "gaussian",
                 .choices = {kKernelNames.begin(), kKernelNames.end()},
                 .control = {.place = Control::Place::main}}),
      parameter("metric", &MetricChoice::name,
                {.initial = "euclidean",
                 .choices = {"euclidean", "manhattan", "chebyshev", "minkowski", "haversine"},
                 .library_choices = {"l1", "l2", "cityblock"}}),
      // These only trade accuracy or memory for time, so the exact answer honours any value.
      {.name = "algorithm", .initial = "auto", .choices = {"auto", "kd_tree", "ball_tree"}},
      {.name = "atol", .types = takes::real, .initial = 0, .range = at_least(0)},
      {.name = "rtol", .types = takes::real, .initial = 0, .range = at_least(0)},
      {.name = "breadth_first", .types = takes::flag, .initial = true},
      {.name = "leaf_size", .types = takes::integer, .initial = 40, .range = at_least(1)},
  };
}

}  // namespace

Estimator declare_kernel_density() {
  Parameter weights = sample_weight_option();
  weights.range = at_least(0);
  const Parameter size =
      parameter("n_samples", &Settings::n_samples, {.initial = 1, .range = at_least(1)});
  return {.spec = {.id = "kernel-density",
                   .name = "KernelDensity",
                   .parameters = parameters(),
                   .code_lines = 4,
                   .idea = "density",
                   .best_data = "blobs"},
          .fit_signature = {{samples_input()}, {weights}},
          .outputs = {kBandwidth},
          .methods = {{"score_samples", {{samples_input()}, {}, "Float64Array"}, score_samples},
                      {"score", {{samples_input()}, {}, "number"}, score},
                      {"sample", {{size}, {random_state_parameter()}, "Tensor"}, sample}},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest,
          .capabilities = has::kernels,
          .sklearn = {.module = "neighbors", .extensions = {{"bandwidth", "textbook"}}}};
}

}  // namespace cp::inline cluster
