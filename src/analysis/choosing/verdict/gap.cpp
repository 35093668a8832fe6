#include "analysis/choosing/verdict/gap.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/choosing/verdict/measurements.hpp"
#include "analysis/choosing/verdict/refit.hpp"
#include "analysis/choosing/verdict/valleys.hpp"
#include "cluster/centroid/kmeans/kmeans.hpp"
#include "core/share_of_progress.hpp"
#include "declaration/labels.hpp"
#include "linalg/dense.hpp"
#include "linalg/eigen/singular.hpp"
#include "linalg/products.hpp"
#include "linalg/vectors.hpp"
#include "metrics/dispersion.hpp"
#include "parallel/tasks.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostComponents = 20;
constexpr int kRowsForComponent = 5;
/// A poor start costs separated groups much, and a uniform box next to nothing.
constexpr int kStartsOnData = 8;
/// Keeps the logarithm finite for clusters without spread.
constexpr double kLeastShare = 1e-24;

/// The rows along their principal axes, in a unit that makes their squares add up to 1.
struct Components {
  Matrix places;
  /// The root of each column's sum of squares.
  Point lengths;
  /// The data's own columns are `places` × `axes` + `mean`.
  Matrix axes;
  Point mean;

  auto fields() { return std::tie(places, lengths, axes, mean); }
};

Run find_components(const Matrix& X, Components& found) {
  const int wanted =
      std::min({X.cols, X.rows, std::clamp(X.rows / kRowsForComponent, 2, kMostComponents)});
  found.mean = column_means(X);
  SingularPairs pairs;
  co_await singular_pairs(X, found.mean, wanted, pairs);
  int kept = 0;
  double total = 0;
  for (; kept < wanted && pairs.values[kept] > kLeastShare * pairs.values[0]; ++kept)
    total += pairs.values[kept];
  keep_rows(pairs.vectors, kept);
  co_await project_rows(X, found.mean, pairs.vectors, found.places);
  const double unit = std::sqrt(total);
  found.axes = std::move(pairs.vectors);
  for (double& x : found.places.data) x /= unit;
  for (double& x : found.axes.data) x *= unit;
  for (int j = 0; j < kept; ++j) found.lengths.push_back(std::sqrt(pairs.values[j]) / unit);
}

/// Uniform columns, made centred and orthogonal, with the given lengths.
Run draw_reference(int rows, const Point& lengths, RandomState& random, Matrix& reference) {
  // The first is constant, so that taking it from the others centres them.
  Matrix columns(count(lengths) + 1, rows, 1 / std::sqrt(rows));
  reference = Matrix(rows, count(lengths));
  for (int j = 1; j < columns.rows; ++j) {
    double* column = columns.row(j);
    for (int i = 0; i < rows; ++i) column[i] = random.random_sample();
    for (int before = 0; before < j; ++before)
      add_scaled(column, -dot(column, columns.row(before), rows), columns.row(before), rows);
    normalise(column, rows);
    for (int i = 0; i < rows; ++i) reference(i, j - 1) = lengths[j - 1] * column[i];
    co_yield Checkpoint{};
  }
}

/// A task for each reference, with every k; then one for each k of the data, the largest first.
struct GapJob {
  Shared<Components> data;
  int max_k = 0;
  int references = 0;
  std::vector<std::uint32_t> seeds;
  bool by_kmeans = true;
  PortableFit algorithm;

  struct Result {
    /// The log of the share of the sum of squares that is left within the clusters.
    std::vector<double> logs;
    int groups = 0;

    auto fields() { return std::tie(logs, groups); }
  };

  auto fields() { return std::tie(data, max_k, references, seeds, by_kmeans, algorithm); }
  int k_of(int task) const { return max_k - (task - references); }

  Run cluster(const Matrix& places, int k, int starts, RandomState& random, EncodedLabels& found) {
    KMeansResult result;
    if (by_kmeans) {
      const KMeansOptions options{.n_clusters = k, .n_init = starts, .tol = 1e-3};
      co_await kmeans(places, options, random, result);
    } else {
      co_await refit(algorithm, plus_row(multiplied(places, data->axes), data->mean), k,
                     draw_seeds(random, 1)[0], result.labels);
    }
    found = encode_labels(std::move(result.labels));
  }

  static double log_within(const Matrix& places, const EncodedLabels& found) {
    const double within = square_sums(places, found.codes, found.class_count).within;
    return std::log(std::max(within, kLeastShare));
  }

  Run run(int task, Result& result) {
    RandomState random(seeds[task]);
    EncodedLabels found;
    if (task >= references) {
      co_await cluster(data->places, k_of(task), kStartsOnData, random, found);
      result.logs = {log_within(data->places, found)};
      co_await count_groups(data->places, found.codes, found.class_count, result.groups);
      co_return;
    }
    Matrix reference;
    co_await draw_reference(data->places.rows, data->lengths, random, reference);
    result.logs = {0};
    for (int k = 2; k <= max_k; ++k) {
      co_await cluster(reference, k, 1, random, found);
      result.logs.push_back(log_within(reference, found));
      co_yield Checkpoint{};
    }
  }
};

Run compare_with_references(GapJob& job, GapCurve& curve) {
  Matrix references(job.references, job.max_k);
  Point own(job.max_k);
  curve.groups.resize(job.max_k, 1);
  const Tasks tasks{.count = count(job.seeds),
                    .bytes = job.by_kmeans ? 0 : job.algorithm.most_bytes()};
  co_await run_tasks(job, tasks, [&](int task, GapJob::Result& result) {
    if (task < job.references) return references.set_row(task, result.logs.data());
    own[job.k_of(task) - 1] = result.logs[0];
    curve.groups[job.k_of(task) - 1] = std::max(result.groups, 1);
  });
  curve.gap = column_means(references);
  subtract(curve.gap.data(), own.data(), curve.gap.data(), job.max_k);
  curve.error = column_variances(references);
  for (double& error : curve.error) error = std::sqrt(error * (1 + 1.0 / job.references));
}

}  // namespace

Run gap_curve(Matrix X, GapOptions options, RandomState& random, GapCurve& curve) {
  curve = {.gap = {0}, .error = {0}, .groups = {1}, .category_columns = blank_categories(X)};
  curve.flat = bounds_of(X).longest_side() == 0;
  const int max_k = std::min(options.max_k, X.rows / kLeastGroup);
  if (curve.flat || max_k < 2) co_return;
  co_await spread_ties(X, random);
  Components components;
  co_await as_share(0, 0.05, find_components(X, components));
  GapJob job{Shared(components),   max_k,
             options.n_references, draw_seeds(random, options.n_references + max_k - 1),
             !options.algorithm,   options.algorithm.value_or(PortableFit())};
  co_await as_share(0.05, 1, compare_with_references(job, curve));
}

}  // namespace cp::inline analysis
