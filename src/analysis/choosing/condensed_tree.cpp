#include <cmath>

#include "analysis/diagnostics.hpp"
#include "cluster/density/hdbscan/hdbscan.hpp"
#include "metrics/groups.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostIcicles = 400;
constexpr int kMostLevels = 40;

/// Narrows as the cluster's own points drop out. `drops` are their levels, ascending.
void shape(Icicle& icicle, const CondensedTree::Cluster& cluster, const std::vector<double>& drops,
           double deepest) {
  const double birth = std::min(cluster.birth, deepest);
  const double death = std::min(cluster.death, deepest);
  icicle.levels = {birth};
  for (int i = 0; i < kMostLevels; ++i) {
    const double middle = std::lerp(birth, death, (i + 0.5) / kMostLevels);
    const auto gone = std::ranges::lower_bound(drops, middle) - drops.begin();
    const auto width = static_cast<double>(cluster.size - gone);
    if (i == 0 || width != icicle.widths.back()) {
      icicle.widths.push_back(width);
      icicle.levels.emplace_back();
    }
    icicle.levels.back() = std::lerp(birth, death, (i + 1.0) / kMostLevels);
  }
}

Run run(const Inquiry& inquiry, Panel& panel) {
  const auto& [tree, holders] = *inquiry.model.cache.find<SelectedTree>();
  const std::vector<int>& labels = inquiry.model[kLabels];
  const int clusters = count(tree.clusters);
  const Groups own(tree.last_cluster, clusters);
  // Duplicates never part, and a few very close points would leave no room for the rest.
  std::vector<double> finite = tree.drop_level;
  std::erase(finite, kInfinity);
  std::ranges::sort(finite);
  double deepest = finite.empty() ? 1 : 1.2 * finite[(count(finite) - 1) * 99 / 100];
  for (int id = 0; id < clusters; ++id) {
    if (holders[id] == id) deepest = std::max(deepest, 1.2 * tree.clusters[id].birth);
  }

  // A cluster's rows are its own and then its children's, who share its room by their sizes.
  Chart chart{.id = "condensed-tree", .caption = {"condensed-tree.caption"}};
  chart.y_name = {"condensed-tree.axis"};
  chart.rows.resize(labels.size());
  std::vector<Icicle> all(clusters);
  std::vector<double> rooms(clusters, 1.2 * count(labels));
  for (int id = 0; id < clusters; ++id) {
    const CondensedTree::Cluster& cluster = tree.clusters[id];
    Icicle& icicle = all[id];
    icicle.last = icicle.first + cluster.size;
    std::ranges::copy(own.members(id), chart.rows.begin() + icicle.first);
    if (const int left = cluster.first_child; left > 0) {
      const double sizes[] = {1.0 * tree.clusters[left].size, 1.0 * tree.clusters[left + 1].size};
      for (const int side : {0, 1}) {
        const double room = rooms[left + side] = rooms[id] * sizes[side] / (sizes[0] + sizes[1]);
        all[left + side] = {.x = icicle.x + (side - 0.5) * (rooms[id] - room),
                            .parent_x = icicle.x,
                            .first = icicle.first + own.size(id) + side * tree.clusters[left].size};
      }
    }
  }
  for (int id = 0; id < clusters && count(chart.icicles) < kMostIcicles; ++id) {
    const CondensedTree::Cluster& cluster = tree.clusters[id];
    if (cluster.size < count(labels) / kMostIcicles) continue;
    Icicle& icicle = chart.icicles.emplace_back(std::move(all[id]));
    std::vector<double> drops;
    for (const int row : own.members(id)) drops.push_back(tree.drop_level[row]);
    std::ranges::sort(drops);
    shape(icicle, cluster, drops, deepest);
    for (int i = icicle.first; holders[id] >= 0 && icicle.label < 0 && i < icicle.last; ++i)
      icicle.label = labels[chart.rows[i]];
    icicle.tip = {holders[id] == id ? "condensed-tree.kept" : "condensed-tree.branch",
                  {{"size", cluster.size}, {"stability", cluster.stability}}};
    co_yield Checkpoint{};
  }
  if (count(chart.icicles) < clusters)
    panel.notes.push_back({"condensed-tree.hidden", {{"hidden", clusters - count(chart.icicles)}}});
  panel.charts.push_back(std::move(chart));
}

}  // namespace

Analysis condensed_tree_analysis() {
  return {
      {.id = "condensed-tree", .fold = PanelSpec::Fold::open}, offers<has::condensed_tree>, run};
}

}  // namespace cp::inline analysis
