#include "reduce/manifold/tsne/tsne_affinities.hpp"

#include <algorithm>
#include <cmath>

#include "core/parameter.hpp"
#include "linalg/vector_math.hpp"
#include "reduce/manifold/embedding.hpp"

namespace cp::inline reduce {
namespace {

constexpr double kEntropyTolerance = 1e-7;
constexpr int kMostTrials = 200;

struct Moments {
  double total = 0;
  double mean = 0;
  double variance = 0;
};

/// Sets each weight to exp(-precision × gap), and describes the exponents under those weights.
Moments weigh(const std::vector<double>& gaps, double precision, double* weights) {
  const int k = count(gaps);
  for (int j = 0; j < k; j += 2) {
    const int next = std::min(j + 1, k - 1);
    const simd::Pair pair = simd::exp(-precision * simd::Pair{gaps[j], gaps[next]});
    weights[j] = pair[0];
    weights[next] = pair[1];
  }
  double total = 0;
  double first = 0;
  double second = 0;
  for (int j = 0; j < k; ++j) {
    const double exponent = precision * gaps[j];
    total += weights[j];
    first += weights[j] * exponent;
    second += weights[j] * exponent * exponent;
  }
  const double mean = first / total;
  return {total, mean, second / total - mean * mean};
}

/// Newton's method on the logarithm of the precision, kept inside a shrinking bracket.
void spread_share(const double* distances, int k, double perplexity, double share,
                  double* weights) {
  // Squares are taken from the nearest and in units of the widest, so that scale does not matter.
  std::vector<double> gaps(k);
  const double nearest = distances[0] * distances[0];
  const double unit = distances[k - 1] * distances[k - 1] - nearest;
  for (int j = 0; j < k && unit > 0; ++j) gaps[j] = (distances[j] * distances[j] - nearest) / unit;

  double low = -kInfinity;
  double high = kInfinity;
  double log_precision = 2;
  Moments moments;
  for (int trial = 0; trial < kMostTrials; ++trial) {
    moments = weigh(gaps, std::exp(log_precision), weights);
    const double excess = std::log(moments.total / perplexity) + moments.mean;
    if (std::abs(excess) < kEntropyTolerance || moments.mean == 0) break;
    (excess > 0 ? low : high) = log_precision;
    log_precision += std::clamp(excess / std::max(moments.variance, 1e-300), -2.0, 2.0);
    if (log_precision <= low || log_precision >= high) log_precision = (low + high) / 2;
  }
  for (int j = 0; j < k; ++j) weights[j] *= share / moments.total;
}

}  // namespace

Run joint_probabilities(const NeighbourTable& neighbours, double perplexity, SparseMatrix& joint) {
  const Matrix& distances = neighbours.distances;
  const int n = distances.rows;
  Matrix shares(n, distances.cols);
  Pace pace;
  for (int i = 0; i < n; ++i) {
    spread_share(distances.row(i), distances.cols, perplexity, 0.5 / n, shares.row(i));
    if (pace.due(200.0 * distances.cols)) co_yield Checkpoint{};
  }
  const SparseMatrix conditional = neighbour_matrix(neighbours, shares);
  shares = {};
  SparseMatrix both;
  co_await add_transpose(conditional, 1, both);
  joint = {};
  for (int i = 0; i < n; ++i) {
    for (int e = both.starts[i]; e < both.starts[i + 1]; ++e) {
      // Smaller ones move nothing, and their products would be slow subnormals.
      if (both.columns[e] < i && both.values[e] > 1e-30) {
        joint.append(both.columns[e], both.values[e]);
      }
    }
    joint.end_row();
    if (pace.due(10.0 * distances.cols)) co_yield Checkpoint{};
  }
}

}  // namespace cp::inline reduce
