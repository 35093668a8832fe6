#include "cluster/density/optics/xi_guess.hpp"

#include <algorithm>
#include <cmath>

#include "cluster/label_counts.hpp"
#include "core/parameter.hpp"
#include "core/rounding.hpp"

namespace cp::inline cluster {

namespace {

/// How far a row lies below the lower wall of its cluster, as a share of that wall, on average.
double valley_depth(const OpticsResult& result, const std::vector<int>& labels) {
  const int rows = count(labels);
  const auto label = [&](int place) { return labels[result.ordering[place]]; };
  const auto height = [&](int place) { return result.reachability[result.ordering[place]]; };
  double depth = 0;
  for (int first = 0, end = 0; first < rows; first = end) {
    while (end < rows && label(end) == label(first)) ++end;
    if (label(first) < 0) continue;
    // A wall is the highest place in the noise up to the next cluster.
    double left = height(first);
    for (int place = first - 1; place >= 0 && label(place) < 0; --place)
      left = std::max(left, height(place));
    double right = 0;
    int place = end;
    for (; place < rows && label(place) < 0; ++place) right = std::max(right, height(place));
    const double wall = place < rows ? std::min(left, std::max(right, height(place))) : left;
    if (wall == 0 || std::isinf(wall)) continue;
    for (place = first + 1; place < end; ++place) depth += std::max(1 - height(place) / wall, 0.0);
  }
  return depth / rows;
}

}  // namespace

XiOptions guess_steepness(const Matrix& X, const Metric& metric) {
  constexpr double kMostWork = 8e6;
  const auto share = [&](double parts) {
    return std::max(2, static_cast<int>(round_to_digits(X.rows / parts, 2)));
  };
  const XiOptions usual{0.1, std::clamp(X.rows / 4, 2, std::clamp(X.rows / 25, 5, 20)), share(8)};
  if (X.rows < 100 || 1.0 * X.rows * X.rows * X.cols > kMostWork) return usual;
  XiOptions best = usual;
  // With more noise than about this, the data has no valleys worth looking for.
  double best_score = -0.4;
  for (const int min_samples : {usual.min_samples, std::max(5, usual.min_samples * 5 / 8), 5}) {
    OpticsResult result;
    optics(X, {min_samples, kInfinity, metric}, result).finish();
    for (const double xi : {usual.xi, 0.05, 0.03, 0.02, 0.01}) {
      for (const int size : {usual.min_cluster_size, share(12), share(5)}) {
        const XiOptions tried{xi, min_samples, size};
        std::vector<Valley> valleys;
        find_valleys(result, tried, valleys).finish();
        const std::vector<int> labels = label_valleys(result.ordering, valleys);
        const int clusters = count_clusters(labels);
        const double score = 0.1 * std::sqrt(clusters) * valley_depth(result, labels) -
                             1.0 * count_noise(labels) / X.rows;
        if (clusters < 2 || score <= best_score) continue;
        best = tried;
        best_score = score;
      }
    }
  }
  return best;
}

}  // namespace cp::inline cluster
