#include "cluster/centroid/seeding.hpp"

#include <algorithm>
#include <cmath>

#include "spatial/distance.hpp"

namespace cp {
namespace {

// Small enough to stay in the cache while every trial reads it.
constexpr int kBlock = 256;

// Each row's squared distance to its nearest seed. Their weighted sum is the "potential".
class SeedDistances {
 public:
  SeedDistances(const Matrix& X, Weights weights)
      : X_(X), weights_(weights), least_(X.rows, HUGE_VAL), owners_(is_wide() ? X.rows : 0) {}

  // For each seed, the squared distance within which its rows cannot be nearer to `candidate`.
  std::vector<double> safe_radii(std::span<const int> seeds, int candidate) const {
    std::vector<double> radii(std::max(1, count(seeds)));
    for (int s = 0; is_wide() && s < count(seeds); ++s) {
      radii[s] = squared_distance(X_.row(seeds[s]), X_.row(candidate), X_.cols) / 4;
    }
    return radii;
  }

  // A block's potential if `candidate` were a seed too. With a `number`, it becomes that seed.
  double potential(int block, int candidate, const std::vector<double>& radii, int number = -1) {
    const int end = std::min(X_.rows, (block + 1) * kBlock);
    const double* seed = X_.row(candidate);
    int i = block * kBlock;
    double total = 0;
    if (!is_wide()) {
      const int paired = (end - i) & ~1;
      total = with_columns(X_.cols, [&](auto columns) {
        return potential_by_lanes(i, i + paired, seed, number >= 0, columns);
      });
      i += paired;
    }
    for (; i < end; ++i) {
      double least = least_[i];
      if (!is_wide() || least > radii[owners_[i]]) {
        least = std::min(least, squared_distance(X_.row(i), seed, X_.cols));
      }
      if (number >= 0 && least < least_[i]) {
        least_[i] = least;
        if (is_wide()) owners_[i] = number;
      }
      total += weight_of(weights_, i) * least;
    }
    return total;
  }

  // The first row at which the running potential reaches `target`.
  int row_at(double target, std::span<const double> block_potentials) const {
    int block = 0;
    while (block + 1 < count(block_potentials) && block_potentials[block] < target) {
      target -= block_potentials[block++];
    }
    const int last = std::min(X_.rows, (block + 1) * kBlock) - 1;
    for (int i = block * kBlock; i < last; ++i) {
      target -= weight_of(weights_, i) * least_[i];
      if (target <= 0) return i;
    }
    return last;
  }

 private:
  // With few columns a distance costs less than the branch that would skip it.
  bool is_wide() const { return X_.cols > 8; }

  double potential_by_lanes(int begin, int end, const double* seed, bool keep, auto columns) {
    const double* x = X_.row(begin);
    const Weights weights = weights_;
    double* least = least_.data();
    simd::Pair total{};
    for (int i = begin; i < end; i += 2, x += 2 * columns) {
      simd::Pair distance{};
      for (int j = 0; j < columns; ++j) {
        const simd::Pair gap = simd::Pair{x[j], x[columns + j]} - seed[j];
        distance += gap * gap;
      }
      distance = simd::min(distance, simd::load(least + i));
      if (keep) simd::store(least + i, distance);
      total += weights.empty() ? distance : distance * simd::load(&weights[i]);
    }
    return simd::sum(total);
  }

  const Matrix& X_;
  Weights weights_;
  std::vector<double> least_;
  std::vector<int> owners_;
};

}  // namespace

Run kmeans_plusplus(const Matrix& X, int k, Weights weights, RandomState& random,
                    std::vector<int>& rows, int trials) {
  if (trials == 0) trials = 2 + static_cast<int>(std::log(k));
  const int blocks = (X.rows + kBlock - 1) / kBlock;
  const int blocks_at_once = std::max(1, kWorkBetweenCheckpoints / kBlock / trials / X.cols);
  SeedDistances distances(X, weights);
  std::vector<double> block_potentials(blocks);
  std::vector<int> candidates(trials);
  std::vector<std::vector<double>> radii(trials);

  rows = random_rows(X.rows, 1, weights, random);
  int best = 0;
  radii[best] = {0};
  while (count(rows) < k) {
    double potential = 0;
    for (int b = 0; b < blocks; ++b) {
      block_potentials[b] = distances.potential(b, rows.back(), radii[best], count(rows) - 1);
      potential += block_potentials[b];
      if (b % blocks_at_once == 0) co_yield Checkpoint{};
    }
    for (int t = 0; t < trials; ++t) {
      candidates[t] = distances.row_at(random.random_sample() * potential, block_potentials);
      radii[t] = distances.safe_radii(rows, candidates[t]);
    }
    std::vector<double> outcomes(trials);
    for (int b = 0; b < blocks; ++b) {
      for (int t = 0; t < trials; ++t)
        outcomes[t] += distances.potential(b, candidates[t], radii[t]);
      if ((b + 1) % blocks_at_once == 0) co_yield Checkpoint{};
    }
    best = std::ranges::min_element(outcomes) - outcomes.begin();
    rows.push_back(candidates[best]);
  }
}

std::vector<int> random_rows(int n, int k, Weights weights, RandomState& random) {
  const std::vector<double> p = probabilities(n, weights);
  const int possible = n - std::ranges::count(p, 0.0);
  std::vector<int> rows = random.choice(p, std::min(k, possible), false);
  for (int i = 0; count(rows) < k; ++i) {
    if (p[i] == 0) rows.push_back(i);
  }
  return rows;
}

std::vector<double> probabilities(int n, Weights weights) {
  std::vector<double> p(n, 1.0 / n);
  const double total = total_weight(n, weights);
  for (int i = 0; i < count(weights); ++i) p[i] = weights[i] / total;
  return p;
}

}  // namespace cp
