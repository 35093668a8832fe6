#include "cluster/centroid/kmeans/seeding.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/vectors.hpp"
#include "spatial/distance.hpp"
#include "spatial/pairs/screened_centres.hpp"

namespace cp::inline cluster {
namespace {

// Small enough to stay in the cache while every trial reads it.
constexpr int kBlock = 256;

// Each row's squared distance to its nearest seed. Their weighted sum is the "potential".
class SeedDistances {
 public:
  SeedDistances(const Matrix& X, Weights weights, int seeds)
      : X_(X), weights_(weights), least_(X.rows, HUGE_VAL), owners_(is_wide() ? X.rows : 0) {
    if (ScreenedCentres::pays(seeds, X.cols)) screen_ = Screen(X);
  }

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
    const int begin = block * kBlock;
    const int size = std::min(kBlock, X_.rows - begin);
    double trial[kBlock];
    double* least = number >= 0 ? &least_[begin] : trial;
    if (is_wide()) {
      approach_by_rows(begin, size, candidate, radii.data(), number, least);
    } else {
      with_columns(X_.cols, [&](auto columns) {
        approach_by_lanes(begin, size, X_.row(candidate), least, columns);
      });
    }
    return dot(least, weights_.empty() ? ones_.data() : &weights_[begin], size);
  }

  bool is_screened() const { return !screen_.origin().empty(); }

  // Adds the least and the most that the same can be for each candidate, by the screen alone.
  [[gnu::noinline]] void add_ranges(int block, std::span<const int> candidates,
                                    std::vector<simd::Pair>& ranges) const {
    const int begin = block * kBlock;
    const int end = std::min(begin + kBlock, X_.rows);
    const Matrix floors = screen_.floors_from(screen_, candidates, begin, end);
    for (int t = 0; t < floors.rows; ++t) {
      simd::Pair total{};
      for (int row = begin; row < end; ++row) {
        const double spread = 2 * (screen_.error(row) + screen_.error(candidates[t]));
        const simd::Pair range = floors(t, row - begin) + simd::Pair{0, spread};
        total += weight_of(weights_, row) * simd::min(range * range, simd::splat(least_[row]));
      }
      ranges[t] += total;
    }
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

  // Both set `least` to the block's distances with one more seed. Here each lane takes a row.
  [[gnu::noinline]] void approach_by_lanes(int begin, int size, const double* seed, double* least,
                                           auto columns) const {
    const double* x = X_.row(begin);
    const double* before = &least_[begin];
    int i = 0;
    for (; i + 4 <= size; i += 4, x += 4 * columns) {
      simd::Pair front;
      simd::Pair back;
      for (int j = 0; j < columns; ++j) {
        const simd::Pair a = simd::Pair{x[j], x[columns + j]} - seed[j];
        const simd::Pair b = simd::Pair{x[2 * columns + j], x[3 * columns + j]} - seed[j];
        front = j == 0 ? a * a : front + a * a;
        back = j == 0 ? b * b : back + b * b;
      }
      simd::store(least + i, simd::min(front, simd::load(before + i)));
      simd::store(least + i + 2, simd::min(back, simd::load(before + i + 2)));
    }
    for (; i < size; ++i, x += columns) {
      least[i] = std::min(before[i], squared_distance(x, seed, columns));
    }
  }

  // The rows that need measuring are listed first, so that no branch depends on the data.
  [[gnu::noinline]] void approach_by_rows(int begin, int size, int candidate, const double* radii,
                                          int number, double* least) {
    const double* seed = X_.row(candidate);
    const double* before = &least_[begin];
    const double* x = X_.row(begin);
    const int columns = X_.cols;
    int* owners = &owners_[begin];
    int open[kBlock];
    int listed = 0;
    for (int i = 0; i < size; ++i) {
      least[i] = before[i];
      open[listed] = i;
      listed += before[i] > radii[owners[i]] ? 1 : 0;
    }
    // Screening all of the block costs as much as measuring an eighth.
    if (is_screened() && listed > size / 4) {
      double floors[kBlock];
      screen_.floors_from(screen_, candidate, begin, begin + size, floors);
      for (const int i : std::span(open, std::exchange(listed, 0))) {
        open[listed] = i;
        listed += floors[i] * floors[i] < least[i] ? 1 : 0;
      }
    }
    for (const int i : std::span(open, listed)) {
      const double distance = squared_distance(x + i * columns, seed, columns);
      if (number >= 0) owners[i] = distance < least[i] ? number : owners[i];
      least[i] = simd::min(simd::splat(least[i]), simd::splat(distance))[0];
    }
  }

  const Matrix& X_;
  Weights weights_;
  std::vector<double> least_;
  std::vector<int> owners_;
  Screen screen_;
  std::vector<double> ones_ = std::vector<double>(kBlock, 1);
};

int usual_trials(int k) {
  return 2 + static_cast<int>(std::log(k));
}

// Gives an infinite outcome to the trials whose range lies above another's, and counts the rest.
int rule_out(const std::vector<simd::Pair>& ranges, std::vector<double>& outcomes) {
  constexpr double kBeyondRounding = 1 + 1e-8;
  double ceiling = HUGE_VAL;
  for (const simd::Pair range : ranges) ceiling = std::min(ceiling, range[1] * kBeyondRounding);
  int contenders = count(ranges);
  for (int t = 0; t < count(ranges); ++t) {
    if (ranges[t][0] <= ceiling) continue;
    outcomes[t] = HUGE_VAL;
    --contenders;
  }
  return contenders;
}

}  // namespace

Run kmeans_plusplus(const Matrix& X, int k, Weights weights, RandomState& random,
                    std::vector<int>& rows, int trials) {
  if (trials == 0) trials = usual_trials(k);
  const int blocks = (X.rows + kBlock - 1) / kBlock;
  const int blocks_at_once = std::max(1, kWorkBetweenCheckpoints / kBlock / trials / X.cols);
  SeedDistances distances(X, weights, k);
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
    std::vector<simd::Pair> ranges(trials);
    for (int b = 0; b < blocks && distances.is_screened(); ++b) {
      distances.add_ranges(b, candidates, ranges);
      if ((b + 1) % blocks_at_once == 0) co_yield Checkpoint{};
    }
    const int contenders = rule_out(ranges, outcomes);
    for (int b = 0; b < blocks && contenders > 1; ++b) {
      for (int t = 0; t < trials; ++t) {
        if (outcomes[t] < HUGE_VAL) outcomes[t] += distances.potential(b, candidates[t], radii[t]);
      }
      if ((b + 1) % blocks_at_once == 0) co_yield Checkpoint{};
    }
    best = std::ranges::min_element(outcomes) - outcomes.begin();
    rows.push_back(candidates[best]);
  }
}

void skip_kmeans_plusplus(int k, RandomState& random) {
  for (int draws = 1 + (k - 1) * usual_trials(k); draws > 0; --draws) random.random_sample();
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

}  // namespace cp::inline cluster
