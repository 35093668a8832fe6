#include "app/view/selected_cluster.hpp"

#include <algorithm>

namespace cp::inline app {

std::span<const int> result_labels(const Workspace& workspace) {
  const Track& track = workspace.track();
  const Table& table = workspace.table();
  if (track.steps == 0 || !track.shot_table || track.shot_table->lineage != table.lineage ||
      track.labels.is_none() || count(track.labels.integers()) != table.rows())
    return {};
  return track.labels.integers();
}

std::optional<int> selected_cluster(const Workspace& workspace) {
  const std::span<const int> labels = result_labels(workspace);
  const std::span<const int> rows = workspace.scene().selection();
  if (labels.empty() || rows.empty()) return std::nullopt;
  const int label = labels[rows[0]];
  const bool whole = std::ranges::all_of(rows, [&](int row) { return labels[row] == label; }) &&
                     std::ranges::count(labels, label) == count(rows);
  return whole ? std::optional(label) : std::nullopt;
}

void select_cluster(Workspace& workspace, int label) {
  const std::span<const int> labels = result_labels(workspace);
  std::vector<int> rows;
  for (int row = 0; row < count(labels); ++row) {
    if (labels[row] == label) rows.push_back(row);
  }
  workspace.select_rows(std::move(rows));
}

void toggle_cluster(Workspace& workspace, int label) {
  if (selected_cluster(workspace) == label) return workspace.select_rows({});
  select_cluster(workspace, label);
}

}  // namespace cp::inline app
