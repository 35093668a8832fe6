#include "cluster/density/optics/xi_guess.hpp"

#include <algorithm>

#include "cluster/label_counts.hpp"
#include "core/parameter.hpp"
#include "core/rounding.hpp"

namespace cp::inline cluster {

XiOptions guess_steepness(const Matrix& X, const Metric& metric) {
  constexpr double kMostWork = 8e6;
  const auto share = [&](double parts) {
    return std::max(2, static_cast<int>(round_to_digits(X.rows / parts, 2)));
  };
  const XiOptions usual{0.1, std::clamp(X.rows / 4, 2, std::clamp(X.rows / 25, 5, 20)), share(8)};
  if (X.rows < 100 || 1.0 * X.rows * X.rows * X.cols > kMostWork) return usual;
  XiOptions best = usual;
  int least_noise = X.rows + 1;
  int usual_clusters = -1;
  for (const int min_samples : {usual.min_samples, std::max(5, usual.min_samples * 5 / 8)}) {
    OpticsResult result;
    optics(X, {min_samples, kInfinity, metric}, result).finish();
    for (const double xi : {usual.xi, 0.07, 0.05, 0.03}) {
      for (const int size : {usual.min_cluster_size, share(12)}) {
        const XiOptions tried{xi, min_samples, size};
        std::vector<Valley> valleys;
        find_valleys(result, tried, valleys).finish();
        const std::vector<int> labels = label_valleys(result.ordering, valleys);
        const int noise = count_noise(labels);
        const int clusters = count_clusters(labels);
        if (usual_clusters < 0 && noise <= 0.15 * X.rows) return usual;
        if (usual_clusters < 0) usual_clusters = clusters;
        if (clusters >= usual_clusters && noise < least_noise) best = tried, least_noise = noise;
      }
    }
  }
  return best;
}

}  // namespace cp::inline cluster
