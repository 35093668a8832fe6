#include "anomaly/elliptic_envelope/min_cov_det.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/parameter.hpp"
#include "linalg/chi_squared.hpp"
#include "spatial/paced_sort.hpp"

namespace cp::inline anomaly {
namespace {

using Candidates = std::vector<McdCandidate>;

// The paper's schedule.
constexpr int kPartedAbove = 500;
constexpr int kPartRows = 300;
constexpr int kMergedRows = 1500;
constexpr int kStartsOnWhole = 30;
constexpr int kStartsOnParts = 500;
constexpr int kSurvivors = 10;
constexpr int kFirstSteps = 2;
constexpr int kMostSteps = 30;
constexpr double kPlausibleShare = 0.975;

// How much wider a normal distribution is than its central share (Croux and Haesbroeck 1999).
double consistency(double share, int columns) {
  if (share == 1) return 1;
  return share / chi2_cdf(chi2_quantile(share, columns), columns + 2);
}

/// Some of the rows, with as large a share of them to keep as of the whole.
class Subset {
 public:
  Subset(const Matrix& X, std::vector<int> rows, const McdOptions& options)
      : rows_(std::move(rows)),
        X_(take_rows(X, rows_)),
        kept_(X_.rows == X.rows
                  ? options.kept
                  : static_cast<int>(std::ceil(X_.rows * (1.0 * options.kept / X.rows)))),
        keep_trace_(options.keep_trace) {}

  /// Appends the best few of some random starts, after their first C-steps.
  Run start(int starts, RandomState& random, Candidates& survivors) const {
    Candidates best;
    for (int i = 0; i < starts; ++i) {
      McdCandidate candidate;
      std::vector<int> support = random.permutation(X_.rows);
      support.resize(kept_);
      co_await refit(std::move(support), candidate);
      co_await concentrate(kFirstSteps, candidate);
      rank(std::move(candidate), kSurvivors, best);
    }
    for (McdCandidate& candidate : best) survivors.push_back(std::move(candidate));
  }

  /// Takes each candidate as far as it goes on these rows, and leaves the best few.
  Run refine(int wanted, Candidates& candidates) const {
    Candidates best;
    for (McdCandidate& candidate : candidates) {
      std::vector<int> support;
      co_await nearest(candidate.scatter, support);
      co_await refit(std::move(support), candidate);
      co_await concentrate(kMostSteps, candidate);
      for (int& row : candidate.support) row = rows_[row];
      rank(std::move(candidate), wanted, best);
    }
    candidates = std::move(best);
  }

 private:
  static void rank(McdCandidate candidate, int wanted, Candidates& best) {
    const auto worse = std::ranges::find_if(best, [&](const McdCandidate& other) {
      return other.scatter.log_determinant > candidate.scatter.log_determinant;
    });
    best.insert(worse, std::move(candidate));
    if (count(best) > wanted) best.pop_back();
  }

  Run nearest(const Scatter& scatter, std::vector<int>& support) const {
    std::vector<double> distances;
    co_await scatter.distances(X_, distances);
    support = lowest_places(distances, kept_);
  }

  Run refit(std::vector<int> support, McdCandidate& candidate) const {
    candidate.support = std::move(support);
    co_await scatter_of(X_, candidate.support, {}, candidate.scatter);
    if (!keep_trace_) co_return;
    if (!candidate.trace.empty() &&
        candidate.trace.back().scatter.covariance == candidate.scatter.covariance) {
      co_return;
    }
    candidate.trace.push_back({candidate.scatter, kept_, X_.rows});
  }

  Run concentrate(int steps, McdCandidate& candidate) const {
    for (; steps > 0 && std::isfinite(candidate.scatter.log_determinant); --steps) {
      std::vector<int> support;
      co_await nearest(candidate.scatter, support);
      if (support == candidate.support) break;
      co_await refit(std::move(support), candidate);
    }
  }

  std::vector<int> rows_;
  Matrix X_;
  int kept_;
  bool keep_trace_;
};

Run search(const Matrix& X, McdOptions options, RandomState& random, McdCandidate& best) {
  std::vector<int> all(X.rows);
  std::iota(all.begin(), all.end(), 0);
  const Subset whole(X, std::move(all), options);
  Candidates candidates;
  if (X.rows <= kPartedAbove) {
    co_await whole.start(kStartsOnWhole, random, candidates);
  } else {
    const int parts = X.rows / kPartRows;
    const int size = X.rows / parts;
    std::vector<int> rows = random.permutation(X.rows);
    for (int i = 0; i < parts; ++i) {
      const Subset part(X, {rows.begin() + i * size, rows.begin() + (i + 1) * size}, options);
      co_await part.start(std::max(kSurvivors, kStartsOnParts / parts), random, candidates);
    }
    rows = random.permutation(X.rows);
    rows.resize(std::min(X.rows, kMergedRows));
    const Subset merged(X, std::move(rows), options);
    co_await merged.refine(X.rows > kMergedRows ? kSurvivors : 1, candidates);
  }
  co_await whole.refine(1, candidates);
  best = std::move(candidates[0]);
}

// One column needs no search: the location is the middle of the shortest stretch of h + 1 values.
Run shortest_half(const Matrix& X, int kept, McdCandidate& best) {
  std::vector<double> values = X.data;
  co_await paced_sort(std::span(values));
  double shortest = kInfinity;
  Matrix middles = X;
  for (int i = 0; i + kept < X.rows; ++i) {
    const double length = values[i + kept] - values[i];
    if (length < shortest) middles = Matrix(0, 1);
    shortest = std::min(shortest, length);
    const double middle = values[i] + length / 2;
    if (length == shortest) middles.append_row(&middle);
  }
  const Point location = column_means(middles);
  for (int i = 0; i < X.rows; ++i) values[i] = std::abs(X(i, 0) - location[0]);
  best.support = lowest_places(values, kept);
  co_await scatter_of(X, best.support, {}, best.scatter);
  best.scatter.location = location;
  best.trace.push_back({best.scatter, kept, X.rows});
}

}  // namespace

Run fit_min_cov_det(const Matrix& X, McdOptions options, RandomState& random, McdResult& result) {
  McdCandidate& raw = result.raw;
  co_await (X.cols == 1 ? shortest_half(X, options.kept, raw) : search(X, options, random, raw));
  const Point origin(options.assume_centered ? X.cols : 0);
  if (options.assume_centered) co_await scatter_of(X, raw.support, origin, raw.scatter);
  if (raw.scatter.covariance == Matrix(X.cols, X.cols)) co_return;

  std::vector<double> distances;
  co_await raw.scatter.distances(X, distances);
  const double limit =
      chi2_quantile(kPlausibleShare, X.cols) * consistency(1.0 * options.kept / X.rows, X.cols);
  for (int i = 0; i < X.rows; ++i) {
    if (distances[i] < limit) result.support.push_back(i);
  }
  if (result.support.empty()) result.support = raw.support;
  Scatter plausible;
  co_await scatter_of(X, result.support, origin, plausible);
  const double widening = consistency(kPlausibleShare, X.cols);
  for (double& entry : plausible.covariance.data) entry *= widening;
  result.scatter = Scatter(plausible.location, plausible.covariance);
}

}  // namespace cp::inline anomaly
