#include "features/export/results.hpp"

#include "app/view/cluster_names.hpp"
#include "ui/controls/parameter_control.hpp"

namespace cp::inline features {

bool results_are_in(Ui& ui, const Workspace& workspace, Stack& column) {
  bool all_in = true;
  for (int model = 0; model < count(workspace.scene().models); ++model) {
    const Track& track = workspace.track(model);
    all_in = all_in && !track.fitting();
    if (track.problem.empty()) continue;
    column.paragraph("export.problem", track.problem, kBody, ui.theme.warning_text);
    column.take(10);
    return false;
  }
  return all_in;
}

Value names_of(const Table& table, int most) {
  if (table.names.empty() || table.rows() > most) return {};
  return list_value(table.names);
}

Value names_of_clusters(const Texts& texts, const Track& track) {
  if (track.names.empty()) return {};
  Value::List names(std::max(std::ranges::max(track.labels.integers()) + 1, 1));
  for (int label = 0; label < count(names); ++label)
    names[label] = cluster_name(texts, track, label);
  return names;
}

std::vector<StageRun> stages_of(Workspace& workspace) {
  std::vector<StageRun> stages;
  for (int model = 0; model < count(workspace.scene().models); ++model) {
    const Track& track = workspace.track(model);
    Record parameters = track.outcome.parameters;
    for (const Parameter& each : workspace.algorithm(model).parameters) {
      if (!each.control.only_if.empty() && !ParameterControl(workspace, model, each).applies())
        parameters.erase(each.name);
    }
    stages.push_back({track.algorithm, std::move(parameters), track.labels});
  }
  return stages;
}

Message export_failure(const UiState& state) {
  for (const auto& [service, answer] : state.answers) {
    if (answer.has("error")) return {"export.failed", answer};
  }
  return {};
}

}  // namespace cp::inline features
