#pragma once

#include "app/client/workspace.hpp"

// Which folds the side panel has, which are open, and their options.
namespace cp::inline app {

struct Fold {
  std::string id;
  /// One of these is null: a fold holds an analysis, or a chart that comes with each step.
  const PanelSpec* spec = nullptr;
  const Chart* chart = nullptr;
  bool open = false;
};

/// Those of the first model that `panels` asks for. Unless `open` or `closed` says otherwise, the
/// open ones are those that `panels` names and, for "all", the one that suits the algorithm best.
std::vector<Fold> folds_of(const Workspace& workspace);
void toggle_fold(Workspace& workspace, const std::string& id);

/// Null if absent.
const PanelSpec* find_panel(const UiCatalogue& catalogue, std::string_view id);
/// The options that have been set.
Record panel_options(const Presentation& presentation, const PanelSpec& spec);
void set_panel_option(Presentation& presentation, const PanelSpec& spec, const Field& option);

/// Reads `panel-options`, such as "elbow.max-k=12 density.from=0.5". Throws `Error`.
Record parse_panel_options(const UiCatalogue& catalogue, std::string_view text);
std::string panel_options_text(const Record& options);

}  // namespace cp::inline app
