#include "cluster/centroid/fuzzy.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/dense.hpp"
#include "linalg/vector_math.hpp"
#include "spatial/distance.hpp"
#include "spatial/nearest_centre.hpp"

namespace cp::inline cluster {
namespace {

using simd::Pair;

Pair power(Pair base, double exponent) {
  if (exponent == 1) return base;
  return simd::exp(exponent * Pair{std::log(base[0]), std::log(base[1])});
}

// One pass over the points, two at a time: their memberships, and how they pull at the centres.
class Pass {
 public:
  /// `memberships` may be null.
  Pass(const Matrix& X, Weights weights, const Matrix& centres, double m, Matrix* memberships)
      : X_(X),
        weights_(weights),
        centres_(centres),
        m_(m),
        memberships_(memberships),
        x_(X.cols),
        closeness_(centres.rows),
        shares_(centres.rows),
        masses_(centres.rows),
        pulls_(centres.data.size()) {}

  Run run() {
    const int stride = 2 * (1 + kWorkBetweenCheckpoints / 16 / count(centres_.data));
    for (int begin = 0; begin < X_.rows; begin += stride) {
      with_columns(X_.cols, [&](auto columns) {
        for (int i = begin; i < std::min(X_.rows, begin + stride); i += 2) visit(i, columns);
      });
      co_yield Checkpoint{};
    }
  }

  FuzzyScores scores() const {
    return {simd::sum(objective_), simd::sum(crispness_) / total_weight(X_.rows, weights_)};
  }

  // A centre on which nothing pulls stays where it is.
  Matrix means() const {
    Matrix means = centres_;
    for (int cell = 0; cell < count(pulls_); ++cell) {
      const double mass = simd::sum(masses_[cell / means.cols]);
      if (mass > 0) means.data[cell] += simd::sum(pulls_[cell]) / mass;
    }
    return means;
  }

 private:
  void visit(int first, auto columns) {
    const int k = centres_.rows;
    const int second = std::min(first + 1, X_.rows - 1);
    const Pair weight{weight_of(weights_, first), second > first ? weight_of(weights_, second) : 0};
    const double* centres = centres_.data.data();
    Pair* __restrict x = x_.data();
    Pair* __restrict closeness = closeness_.data();
    Pair* __restrict shares = shares_.data();
    Pair* __restrict masses = masses_.data();
    Pair* __restrict pulls = pulls_.data();
    for (int j = 0; j < columns; ++j) x[j] = Pair{X_(first, j), X_(second, j)};

    Pair least = simd::splat(HUGE_VAL);
    for (int c = 0; c < k; ++c) {
      Pair distance{};
      for (int j = 0; j < columns; ++j) {
        distance += (x[j] - centres[c * columns + j]) * (x[j] - centres[c * columns + j]);
      }
      closeness[c] = distance;
      least = simd::min(least, distance);
    }
    // Relative to the nearest centre, so that no power overflows.
    const double exponent = 1 / (m_ - 1);
    Pair total{};
    for (int c = 0; c < k; ++c) {
      closeness[c] = closeness[c] == least ? simd::splat(1) : least / closeness[c];
      shares[c] = power(closeness[c], exponent);
      total += shares[c];
    }
    // A membership to the power m - 1 is its closeness times that of the highest membership.
    const Pair highest = 1 / total;
    const Pair scale = weight * power(highest, m_ - 1);
    Pair squares{};
    for (int c = 0; c < k; ++c) {
      shares[c] *= highest;
      squares += shares[c] * shares[c];
      const Pair mass = shares[c] * closeness[c] * scale;
      masses[c] += mass;
      for (int j = 0; j < columns; ++j)
        pulls[c * columns + j] += mass * (x[j] - centres[c * columns + j]);
    }
    objective_ += least * scale;
    crispness_ += weight * squares;
    for (int c = 0; memberships_ != nullptr && c < k; ++c) {
      (*memberships_)(first, c) = shares[c][0];
      (*memberships_)(second, c) = shares[c][1];
    }
  }

  const Matrix& X_;
  Weights weights_;
  const Matrix& centres_;
  double m_;
  Matrix* memberships_;
  std::vector<Pair> x_;
  std::vector<Pair> closeness_;
  std::vector<Pair> shares_;
  std::vector<Pair> masses_;
  std::vector<Pair> pulls_;
  Pair objective_{};
  Pair crispness_{};
};

}  // namespace

Run fuzzy_cmeans(const Matrix& X, const FuzzyOptions& options, RandomState& random,
                 FuzzyResult& result) {
  const KMeansOptions& kmeans = options.kmeans;
  const double tolerance = kmeans.tol * mean_variance(X);
  std::vector<int> seeds;
  co_await seed_centres(X, kmeans.weights, kmeans, random, seeds, result.centres);
  co_await make_zeros(X.rows, kmeans.n_clusters, result.memberships);
  while (true) {
    const bool last = result.converged || result.n_iter == kmeans.max_iter;
    Pass pass(X, kmeans.weights, result.centres, options.m, last ? &result.memberships : nullptr);
    co_await pass.run();
    result.scores.push_back(pass.scores());
    if (kmeans.watched) result.path.push_back(result.centres);
    if (last) break;
    Matrix means = pass.means();
    result.converged = squared_shift(result.centres, means) <= tolerance;
    result.centres = std::move(means);
    ++result.n_iter;
  }
  co_await find_nearest_centres(X, result.centres, result.labels);
}

Matrix fuzzy_memberships(const Matrix& X, const Matrix& centres, double m) {
  Matrix memberships(X.rows, centres.rows);
  Pass(X, {}, centres, m, &memberships).run().finish();
  return memberships;
}

}  // namespace cp::inline cluster
