#pragma once

#include <optional>
#include <span>

#include "app/client/workspace.hpp"

// A cluster is selected by selecting all of its rows.
namespace cp::inline app {

/// Each point's cluster in the first model's result; empty if there is none for these very points.
std::span<const int> result_labels(const Workspace& workspace);
/// The label whose rows are the Scene's selection, if there is one. It may be `kNoise`.
std::optional<int> selected_cluster(const Workspace& workspace);
void select_cluster(Workspace& workspace, int label);
/// Selects a cluster's rows, or lets them go if they are the selection.
void toggle_cluster(Workspace& workspace, int label);

}  // namespace cp::inline app
