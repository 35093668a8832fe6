#include "cluster/centroid/kmeans/kmeans.hpp"

#include <algorithm>

#include "cluster/centroid/kmeans/assigner.hpp"
#include "parallel/start_stream.hpp"
#include "parallel/tasks.hpp"
#include "spatial/distance.hpp"

namespace cp::inline cluster {
namespace {

using Ending = KMeansResult::Ending;

// The means after each empty cluster has taken one of the rows that lie farthest from their
// centres.
Run refill(const Matrix& X, Weights weights, const Assigner& assigner, KMeansResult& run,
           Matrix& means) {
  std::vector<int> labels = assigner.row_labels();
  std::vector<double> distances(X.rows);
  for (int i = 0; i < X.rows; ++i) {
    if (weight_of(weights, i) == 0) continue;
    distances[i] = squared_distance(X.row(i), run.centres.row(labels[i]), X.cols);
  }
  for (const int cluster : assigner.sums().empty_clusters()) {
    const int row = std::ranges::max_element(distances) - distances.begin();
    if (distances[row] == 0) break;
    distances[row] = 0;
    labels[row] = cluster;
    run.relocations.push_back({run.n_iter, cluster, row});
    co_yield Checkpoint{};
  }
  means = ClusterSums(X, weights, labels, run.centres.rows).means();
}

// One start, from `run.centres`. Its labels stay in the assigner.
Run lloyd(const Matrix& X, const KMeansOptions& options, double tolerance, Assigner& assigner,
          KMeansResult& run) {
  const auto note_assignment = [&] {
    run.distances.push_back(options.elkan ? assigner.distances()
                                          : static_cast<double>(X.rows) * options.n_clusters);
    if (options.watched) run.path.push_back(run.centres);
  };
  assigner.restart(options.n_clusters);
  for (bool last = false; !last;) {
    ++run.n_iter;
    co_await assigner.assign(run.centres);
    note_assignment();

    Matrix means = assigner.sums().means();
    const bool any_empty = !assigner.sums().empty_clusters().empty();
    if (any_empty) co_await refill(X, options.weights, assigner, run, means);
    run.ending = !assigner.changed()                              ? Ending::settled
                 : squared_shift(run.centres, means) <= tolerance ? Ending::within_tol
                                                                  : Ending::max_iter;
    last = run.ending != Ending::max_iter || run.n_iter == options.max_iter;
    if (last && !any_empty) {
      assigner.refresh_sums();
      means = assigner.sums().means();
    }
    run.centres = std::move(means);
    co_yield Checkpoint{};
  }
  co_await assigner.assign(run.centres);
  if (run.ending != Ending::settled) {
    note_assignment();
  } else if (options.watched) {
    run.path.back() = run.centres;
  }
  run.inertia = assigner.inertia(run.centres);
}

// Whether rows that share a label in `a` also do in `b`.
bool same_groups(const std::vector<int>& a, const std::vector<int>& b, int clusters) {
  std::vector<int> partner(clusters, -1);
  for (int i = 0; i < count(a); ++i) {
    if (partner[a[i]] < 0) partner[a[i]] = b[i];
    if (partner[a[i]] != b[i]) return false;
  }
  return true;
}

void skip_seeding(const Matrix& X, const KMeansOptions& options, RandomState& random) {
  if (options.seeding == Seeding::plus_plus) skip_kmeans_plusplus(options.n_clusters, random);
  if (options.seeding == Seeding::random)
    random_rows(X.rows, options.n_clusters, options.weights, random);
}

// A task for each start. Only seeding draws from the stream.
struct Starts {
  Shared<Matrix> X;
  Shared<KMeansOptions> options;
  double tolerance = 0;
  StartStream stream;
  using Result = KMeansResult;

  std::unique_ptr<Assigner> assigner;

  auto fields() { return std::tie(X, options, tolerance, stream); }

  Run run(int start, KMeansResult& result) {
    co_yield Checkpoint{0};
    // A start that was dropped may have left the assigner half built.
    if (!stream.continues(start)) {
      assigner = options->elkan ? elkan_assigner(*X, options->weights)
                                : fastest_assigner(*X, options->weights, options->n_clusters);
    }
    RandomState& random =
        stream.begin(start, [&](RandomState& each) { skip_seeding(*X, *options, each); });
    result.start = start;
    co_await seed_centres(*X, options->weights, *options, random, result.seeds, result.centres);
    co_await lloyd(*X, *options, tolerance, *assigner, result);
    result.labels = assigner->row_labels();
    stream.end(start);
  }
};

}  // namespace

Run seed_centres(const Matrix& X, Weights weights, const KMeansOptions& options,
                 RandomState& random, std::vector<int>& rows, Matrix& centres) {
  if (options.seeding == Seeding::plus_plus) {
    co_await kmeans_plusplus(X, options.n_clusters, weights, random, rows);
  } else if (options.seeding == Seeding::random) {
    rows = random_rows(X.rows, options.n_clusters, weights, random);
  }
  centres = options.seeding == Seeding::given ? options.start : take_rows(X, rows);
}

Run kmeans(const Matrix& X, const KMeansOptions& options, RandomState& random,
           KMeansResult& result) {
  const int k = options.n_clusters;
  const double tolerance =
      options.absolute_tol || options.tol == 0 ? options.tol : options.tol * mean_variance(X);
  const int starts = options.seeding == Seeding::given ? 1 : options.n_init;
  Starts job{Shared(X), Shared(options), tolerance, StartStream(random)};
  // Bounds skip most distances, so a start costs about as much as this many plain rounds.
  constexpr double kRounds = 2;
  const Tasks tasks{.count = starts,
                    .work = kRounds * starts * X.rows * k * (X.cols + 6),
                    .bytes = X.rows * (64. + (options.elkan || X.cols > 4 ? 8. * k : 0))};
  co_await run_tasks(job, tasks, [&](int start, KMeansResult& run) {
    skip_seeding(X, options, random);
    if (start > 0 && run.inertia >= result.inertia * (1 - options.least_gain)) return;
    // The same groups under other numbers are no better, whatever rounding says.
    if (start == 0 || !same_groups(run.labels, result.labels, k)) result = std::move(run);
  });
}

}  // namespace cp::inline cluster
