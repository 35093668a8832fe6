#pragma once

#include "protocol/stage_run.hpp"
#include "ui/ui_state.hpp"

namespace cp::inline features {

/// Whether every model has its result. If one has a problem instead, it says so.
bool results_are_in(Ui& ui, const Workspace& workspace, Stack& column);
/// The points' names, unless there are more than `most`.
Value names_of(const Table& table, int most);
/// One for each label; none unless they are on show.
Value names_of_clusters(const Texts& texts, const Track& track);
/// The models as they ran, less the parameters that played no part.
std::vector<StageRun> stages_of(Workspace& workspace);
/// Why the browser could not make a file; empty if nothing has failed.
Message export_failure(const UiState& state);

}  // namespace cp::inline features
