#include "cluster/mixture/em.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "cluster/centroid/kmeans/kmeans.hpp"
#include "cluster/mixture/expectation.hpp"
#include "core/message.hpp"
#include "core/pace.hpp"
#include "parallel/start_stream.hpp"
#include "parallel/tasks.hpp"

namespace cp::inline cluster {
namespace {

using Start = MixtureOptions::Start;

/// Added to each component's size, so that none is empty.
constexpr double kLeastSize = 10 * std::numeric_limits<double>::epsilon();
constexpr double kTraceBytes = 32e6;

/// The weighted mean and covariance, with `reg_covar` added to the variances.
Component summarise(const Moments& moments, double reg_covar) {
  Component component{
      .size = moments.size + kLeastSize, .mean = moments.origin, .covariance = moments.squares};
  const Point& sum = moments.sum;
  Matrix& covariance = component.covariance;
  for (int a = 0; a < count(sum); ++a) {
    const double shift = sum[a] / component.size;
    component.mean[a] += shift;
    double& variance = covariance.data[diagonal_place(covariance, a)];
    variance = std::max((variance - shift * sum[a]) / component.size, 0.0) + reg_covar;
    for (int b = 0; b < a && covariance.rows > 1; ++b) {
      covariance(a, b) = covariance(b, a) = (covariance(a, b) - shift * sum[b]) / component.size;
    }
  }
  return component;
}

/// Whether a mean moved so far that subtracting its shift cost the variance many digits.
bool lost_precision(const Mixture& before, const Mixture& after) {
  for (int c = 0; c < count(after); ++c) {
    const Matrix& covariance = after[c].covariance;
    for (int j = 0; j < covariance.cols; ++j) {
      const double shift = after[c].mean[j] - before[c].mean[j];
      if (shift * shift > 1e5 * covariance.data[diagonal_place(covariance, j)]) return true;
    }
  }
  return false;
}

/// With `reg_covar` above 0 a covariance can be singular only because rounding swallowed it, and
/// then its variances are raised by the least share that rounding notices.
void whiten_or_refuse(Component& component, double reg_covar) {
  Matrix& covariance = component.covariance;
  for (double share = 1e-10; !whiten(component);) {
    if (reg_covar == 0 || share > 1) {
      throw Error(Error::kInvalidData, {"gaussian-mixture.error.singular", {{"value", reg_covar}}});
    }
    for (int j = 0; j < covariance.cols; ++j) {
      covariance.data[diagonal_place(covariance, j)] *= 1 + share;
    }
    share *= 100;
  }
}

bool draws_a_start(const MixtureOptions& given) {
  return given.resumed.empty() &&
         (given.weights.empty() || given.means.empty() || given.covariances.empty());
}

/// Draws what `Fit::first_moments` does.
void skip_start(int rows, const MixtureOptions& options, RandomState& random) {
  if (!draws_a_start(options)) return;
  if (options.start == Start::random) {
    for (int row = 0; row < rows; ++row) {
      for (int c = 0; c < options.components; ++c) random.random_sample();
    }
  } else if (options.start == Start::random_from_data) {
    random.permutation(rows);
  } else {
    skip_kmeans_plusplus(options.components, random);
  }
}

class Fit {
 public:
  Fit(const Matrix& X, const MixtureOptions& options, RandomState& random)
      : X_(X), options_(options), random_(random), rows_(covariance_rows(options.type, X.cols)) {}

  Run run_once(MixtureResult& result) {
    co_yield Checkpoint{0};
    Mixture& mixture = result.mixture;
    mixture = options_.resumed;
    if (mixture.empty()) co_await start(mixture);
    remember(result);
    double previous = options_.resumed_bound;
    for (int round = 0; round < options_.max_iter && !result.converged; ++round) {
      Expectation expectation{moments_around(mixture)};
      co_await expect(shared_X_, mixture, expectation);
      Mixture next = summarise_all(expectation.moments);
      if (lost_precision(mixture, next)) {
        expectation = {moments_around(next)};
        co_await expect(shared_X_, mixture, expectation);
        next = summarise_all(expectation.moments);
      }
      mixture = std::move(next);
      maximise(mixture);
      co_await prepare(mixture);

      const double bound = options_.prior ? evidence_bound(mixture, *options_.prior, options_.type,
                                                           expectation.entropy)
                                          : expectation.log_likelihood / X_.rows;
      result.bounds.push_back(bound);
      result.converged = std::abs(bound - previous) < options_.tol;
      previous = bound;
      remember(result);
      if (pace_.due(50.0 * X_.rows * options_.components)) {
        co_yield Checkpoint{(round + 1.0) / options_.max_iter};
      }
    }
  }

 private:
  Run start(Mixture& mixture) {
    const MixtureOptions& given = options_;
    mixture.resize(given.components);
    if (draws_a_start(given)) {
      std::vector<Moments> moments;
      co_await first_moments(moments);
      mixture = summarise_all(moments);
      maximise(mixture);
    }
    for (int c = 0; c < given.components; ++c) {
      if (!given.weights.empty()) mixture[c].weight = given.weights[c];
      if (!given.means.empty()) mixture[c].mean = given.means.point(c);
      if (!given.covariances.empty()) mixture[c].covariance = given.covariances[c];
    }
    co_await prepare(mixture);
  }

  Run first_moments(std::vector<Moments>& moments) {
    const int k = options_.components;
    if (options_.start == Start::kmeans) {
      const KMeansOptions options{.n_clusters = k};
      KMeansResult clusters;
      co_await kmeans(X_, options, random_, clusters);
      for (int c = 0; c < k; ++c) moments.emplace_back(clusters.centres.point(c), rows_);
      const auto share = [&](int row, int c) { return clusters.labels[row] == c ? 1.0 : 0.0; };
      co_await gather_moments(X_, share, moments);
    } else if (options_.start == Start::random) {
      moments.assign(k, Moments(column_means(X_), rows_));
      std::vector<double> drawn(k);
      double total = 0;
      const auto share = [&](int /*row*/, int c) {
        if (c == 0) {
          total = 0;
          for (double& value : drawn) total += value = random_.random_sample();
        }
        return drawn[c] / total;
      };
      co_await gather_moments(X_, share, moments);
    } else {
      std::vector<int> seeds;
      if (options_.start == Start::random_from_data) {
        seeds = random_.permutation(X_.rows);
      } else {
        co_await kmeans_plusplus(X_, k, {}, random_, seeds);
      }
      for (int c = 0; c < k; ++c) moments.emplace_back(X_.point(seeds[c]), rows_).size = 1;
    }
  }

  /// The M step, from each component's size, mean and covariance.
  void maximise(Mixture& mixture) const {
    if (options_.prior) return apply_prior(mixture, *options_.prior, options_.type);
    std::vector<double> sizes;
    for (Component& component : mixture) {
      component.weight = component.size / X_.rows;
      sizes.push_back(component.size);
    }
    pool_covariances(mixture, options_.type, sizes);
  }

  /// Derives what the E step needs.
  Run prepare(Mixture& mixture) {
    for (Component& component : mixture) {
      whiten_or_refuse(component, options_.reg_covar);
      component.log_peak =
          std::log(component.weight) + log_sharpness(component) - X_.cols * kLogTwoPi / 2;
      if (pace_.due(1.0 * rows_ * rows_ * X_.cols + 1000)) co_yield Checkpoint{};
    }
    if (options_.prior) set_expected_peaks(mixture, *options_.prior, options_.type);
  }

  std::vector<Moments> moments_around(const Mixture& mixture) const {
    std::vector<Moments> moments;
    moments.reserve(mixture.size());
    for (const Component& component : mixture) moments.emplace_back(component.mean, rows_);
    return moments;
  }

  Mixture summarise_all(const std::vector<Moments>& moments) const {
    Mixture mixture(moments.size());
    for (int c = 0; c < count(moments); ++c) mixture[c] = summarise(moments[c], options_.reg_covar);
    return mixture;
  }

  void remember(MixtureResult& result) const {
    const double bytes = options_.components * (8.0 * X_.cols * (2 * rows_ + 1) + 200);
    if (options_.keep_trace && count(result.trace) * bytes < kTraceBytes) {
      result.trace.push_back(result.mixture);
    }
  }

  const Matrix& X_;
  Shared<Matrix> shared_X_{X_};
  const MixtureOptions& options_;
  RandomState& random_;
  /// Of a covariance.
  int rows_;
  Pace pace_;
};

/// A task for each start.
struct Starts {
  Shared<Matrix> X;
  MixtureOptions options;
  Shared<MixturePrior> prior;
  StartStream stream;
  using Result = MixtureResult;

  auto fields() { return std::tie(X, options, prior, stream); }

  Run run(int start, MixtureResult& result) {
    if (prior) options.prior = *prior;
    Fit fit(*X, options,
            stream.begin(start, [&](RandomState& each) { skip_start(X->rows, options, each); }));
    co_await fit.run_once(result);
    stream.end(start);
  }
};

bool is_better(const MixtureResult& result, const MixtureResult& best) {
  if (best.bounds.empty()) return true;
  return result.bounds.back() - best.bounds.back() > 1e-11 * (1 + std::abs(best.bounds.back()));
}

}  // namespace

Run fit_mixture(const Matrix& X, const MixtureOptions& options, RandomState& random,
                MixtureResult& best) {
  best = {};
  Starts job{Shared(X), options, {}, StartStream(random)};
  if (options.prior) job.prior = Shared(*options.prior);
  const int starts = options.resumed.empty() ? options.n_init : 1;
  const double cells = 1. * X.cols * covariance_rows(options.type, X.cols);
  // Few starts take fewer rounds than this.
  constexpr double kRounds = 4;
  const Tasks tasks{.count = starts,
                    .work = kRounds * starts * X.rows * options.components * (5 + cells / 6),
                    .bytes = 64. * (X.rows + options.components * cells) + kTraceBytes};
  co_await run_tasks(job, tasks, [&](int /*start*/, MixtureResult& result) {
    skip_start(X.rows, options, random);
    if (is_better(result, best)) best = std::move(result);
  });
}

Run sample_covariance(const Matrix& X, CovarianceType type, Matrix& covariance) {
  std::vector<Moments> moments{Moments(column_means(X), covariance_rows(type, X.cols))};
  co_await gather_moments(X, [](int, int) { return 1.0; }, moments);
  Mixture whole{summarise(moments[0], 0)};
  pool_covariances(whole, type, {1});
  covariance = whole[0].covariance;
  for (double& entry : covariance.data) entry *= X.rows / std::max(X.rows - 1.0, 1.0);
}

}  // namespace cp::inline cluster
