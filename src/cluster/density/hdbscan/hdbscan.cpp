#include "cluster/density/hdbscan/hdbscan.hpp"

#include <utility>

#include "core/story.hpp"
#include "spatial/search/neighbours.hpp"
#include "spatial/spanning/spanning_tree.hpp"

namespace cp::inline cluster {
namespace {

/// Puts equally heavy edges in order of their depth below row 0. A run of ties then grows one
/// group, and cannot split an evenly spaced region into clusters by accident.
Run order_ties(std::vector<Edge>& edges) {
  const int rows = count(edges) + 1;
  std::vector<int> first_edge(rows, -1);
  std::vector<int> next_edge(edges.size());
  for (int i = count(edges) - 1; i >= 0; --i)
    next_edge[i] = std::exchange(first_edge[edges[i].from], i);

  // Each run of ties fills up from its first place.
  std::vector<int> run_of(edges.size());
  for (int i = 1; i < count(edges); ++i) {
    run_of[i] = edges[i].weight == edges[i - 1].weight ? run_of[i - 1] : i;
  }
  std::vector<int> filled(edges.size());
  std::vector<Edge> ordered(edges.size());
  std::vector<int> queue{0};
  for (int next = 0; next < count(queue); ++next) {
    for (int i = first_edge[queue[next]]; i >= 0; i = next_edge[i]) {
      ordered[run_of[i] + filled[run_of[i]]++] = edges[i];
      queue.push_back(edges[i].to);
    }
    if (next % kTurnsBetweenCheckpoints == 0) co_yield Checkpoint{};
  }
  edges = std::move(ordered);
}

std::vector<Verdict> judge(const CondensedTree& tree, const HdbscanOptions& options) {
  using enum Verdict::Kind;
  std::vector<Verdict> verdicts(tree.clusters.size());
  for (int id = count(verdicts) - 1; id >= 0; --id) {
    const CondensedTree::Cluster& cluster = tree.clusters[id];
    const bool splits = cluster.first_child != 0;
    Verdict& verdict = verdicts[id];
    if (options.leaves) {
      verdict.kind = splits || id == 0 ? barred : leaf;
    } else if (id == 0 && !options.allow_single_cluster) {
      verdict.kind = barred;
    } else if (cluster.size > options.max_cluster_size) {
      verdict.kind = too_large;
    } else {
      verdict.kind = !splits ? leaf : verdict.rival > cluster.stability ? less_steady : steadier;
    }
    if (id > 0)
      verdicts[cluster.parent].rival += verdict.wins() ? cluster.stability : verdict.rival;
  }
  return verdicts;
}

/// Replaces each selected cluster that was born below epsilon with its first ancestor born above.
std::vector<int> merge_below_epsilon(const CondensedTree& tree, const std::vector<int>& holders,
                                     const HdbscanOptions& options) {
  const double epsilon = options.cluster_selection_epsilon;
  std::vector<bool> chosen(holders.size());
  std::vector<bool> promoted(holders.size());
  for (int id = count(holders) - 1; id >= 0; --id) {
    if (holders[id] != id && !promoted[id]) continue;
    const CondensedTree::Cluster& cluster = tree.clusters[id];
    const double born_at = 1 / cluster.birth;
    const bool can_rise = id != 0 && (cluster.parent != 0 || options.allow_single_cluster);
    const bool rises = can_rise && (promoted[id] ? born_at <= epsilon : born_at < epsilon);
    (rises ? promoted[cluster.parent] : chosen[id]) = true;
  }
  return highest_chosen(tree, chosen);
}

void label_points(const HdbscanOptions& options, HdbscanResult& result) {
  const CondensedTree& tree = result.tree;
  std::vector<int> label_of(tree.clusters.size());
  for (int id = 0, label = 0; id < count(label_of); ++id) {
    if (result.holders[id] == id) label_of[id] = label++;
  }
  // The root holds every point, so as a cluster it keeps only those that stay long enough.
  const double epsilon = options.cluster_selection_epsilon;
  const double root_level = epsilon > 0 ? 1 / epsilon : tree.clusters[0].death;

  const int rows = count(tree.last_cluster);
  result.labels.assign(rows, kNoise);
  result.probabilities.assign(rows, 0);
  for (int row = 0; row < rows; ++row) {
    const int holder = result.holders[tree.last_cluster[row]];
    const double level = tree.drop_level[row];
    if (holder < 0 || (holder == 0 && level < root_level)) continue;
    const double death = tree.clusters[holder].death;
    result.labels[row] = label_of[holder];
    result.probabilities[row] = level >= death ? 1 : level / death;
  }
}

}  // namespace

std::vector<int> highest_chosen(const CondensedTree& tree, const std::vector<bool>& chosen) {
  std::vector<int> holders(chosen.size());
  for (int id = 0; id < count(holders); ++id) {
    const int above = id == 0 ? -1 : holders[tree.clusters[id].parent];
    holders[id] = above < 0 && chosen[id] ? id : above;
  }
  return holders;
}

Run hdbscan(const Matrix& X, const HdbscanOptions& options, HdbscanResult& result) {
  co_yield Checkpoint{0};
  NeighbourIndex index;
  co_await index.build(X, options.metric);
  co_await index.kth_distances(options.min_samples, result.core_distances);
  co_yield Checkpoint{0.3};

  // max(core, distance / alpha) is max(core × alpha, distance) / alpha.
  std::vector<double> cores = result.core_distances;
  for (double& core : cores) core *= options.alpha;
  co_await minimum_spanning_tree(index, cores, result.edges);
  for (Edge& edge : result.edges) edge.weight /= options.alpha;
  co_await order_ties(result.edges);
  co_yield Checkpoint{0.9};

  std::vector<Merge> merges;
  co_await find_merges(result.edges, merges);
  co_await condense(merges, options.min_cluster_size, result.tree);
  co_yield Checkpoint{0.95};
  result.verdicts = judge(result.tree, options);
  std::vector<bool> winners(result.verdicts.size());
  for (int id = 0; id < count(winners); ++id) winners[id] = result.verdicts[id].wins();
  result.holders = merge_below_epsilon(result.tree, highest_chosen(result.tree, winners), options);
  label_points(options, result);
}

}  // namespace cp::inline cluster
