#include "analysis/choosing/verdict/stability.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/choosing/scores.hpp"
#include "analysis/choosing/verdict/refit.hpp"
#include "core/pick.hpp"
#include "parallel/tasks.hpp"

namespace cp::inline analysis {
namespace {

/// The distinct rows of a bootstrap sample, ascending.
std::vector<int> draw_rows(int rows, RandomState& random) {
  std::vector<char> drawn(rows);
  for (int i = 0; i < rows; ++i) drawn[random.randint(rows)] = 1;
  std::vector<int> distinct;
  for (int row = 0; row < rows; ++row) {
    if (drawn[row] != 0) distinct.push_back(row);
  }
  return distinct;
}

/// For each label below `clusters`, its best Jaccard index with one of `after`; NaN if absent.
std::vector<double> best_matches(std::vector<int> before, const std::vector<int>& after,
                                 int clusters) {
  // Rows that were noise still count against a new cluster that takes them in.
  for (int& label : before) label = label < 0 ? clusters : label;
  std::vector<double> best(clusters + 1, NAN);
  if (const std::optional<Agreement> agreement = compare_with_classes(after, before)) {
    const Contingency& table = agreement->table;
    for (const auto [was, is, shared] : table.cells) {
      const int either = table.class_sizes[was] + table.cluster_sizes[is] - shared;
      const double index = agreement->clusters.labels[is] < 0 ? 0 : 1.0 * shared / either;
      double& score = best[agreement->classes.labels[was]];
      score = std::fmax(score, index);
    }
  }
  best.pop_back();
  return best;
}

struct ResampleJob {
  PortableFit fit;
  std::vector<int> labels;
  int clusters = 0;
  std::vector<std::uint32_t> seeds;
  using Result = std::vector<double>;

  auto fields() { return std::tie(fit, labels, clusters, seeds); }

  Run run(int task, Result& scores) {
    RandomState random(seeds[task]);
    const std::vector<int> rows = draw_rows(count(labels), random);
    std::vector<int> after;
    co_await refit(fit, take_rows(fit.arguments().X(), rows), 0, seeds[task], after);
    scores = best_matches(pick(labels, rows), after, clusters);
  }
};

}  // namespace

Run cluster_stability(PortableFit fit, std::vector<int> labels, int resamples, RandomState& random,
                      std::vector<double>& means) {
  const int clusters = std::max(std::ranges::max(labels) + 1, 0);
  means.assign(clusters, 0);
  if (clusters == 0) co_return;
  std::vector<double> drawn(clusters);
  ResampleJob job{std::move(fit), std::move(labels), clusters, draw_seeds(random, resamples)};
  const Tasks tasks{.count = resamples, .bytes = job.fit.most_bytes()};
  co_await run_tasks(job, tasks, [&](int /*task*/, std::vector<double>& scores) {
    for (int c = 0; c < clusters; ++c) {
      if (std::isnan(scores[c])) continue;
      means[c] += scores[c];
      ++drawn[c];
    }
  });
  for (int c = 0; c < clusters; ++c) means[c] = drawn[c] > 0 ? means[c] / drawn[c] : NAN;
}

}  // namespace cp::inline analysis
