#include "analysis/choosing/verdict/refit.hpp"

#include <climits>

#include "analysis/diagnostics.hpp"

namespace cp::inline analysis {

bool asks_for_count(const Estimator& estimator, const Arguments& arguments) {
  const Parameter* clusters = estimator.spec.count_parameter();
  return clusters != nullptr && arguments[clusters->name].is_number();
}

std::vector<std::uint32_t> draw_seeds(RandomState& random, int tasks) {
  std::vector<std::uint32_t> seeds(tasks);
  for (std::uint32_t& seed : seeds) seed = random.randint(INT_MAX);
  return seeds;
}

Run refit(PortableFit& fit, Matrix X, int clusters, std::uint32_t seed, std::vector<int>& labels) {
  const Estimator& estimator = fit.estimator();
  Arguments arguments = fit.arguments().with_samples(std::move(X));
  if (clusters > 0) arguments.set(estimator.spec.count_parameter()->name, clusters);
  if (arguments.has("random_state")) arguments.set("random_state", static_cast<double>(seed));
  Model model;
  co_await estimator.fit(arguments, model);
  labels = fitted_labels(estimator, arguments, model);
}

}  // namespace cp::inline analysis
