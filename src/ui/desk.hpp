#pragma once

#include <set>
#include <string>
#include <vector>

#include "ui/plot/plot.hpp"

namespace cp {

/// What the panels of one element share: the Workspace, and the state that only the screen needs.
struct Desk {
  explicit Desk(const Offer& offer) : workspace(offer), plot(workspace) {}

  Workspace workspace;
  Plot plot;
  Tool tool = Tool::add;
  /// The id of the tab on show, where the panels are tabs.
  std::string tab = "algorithm";
  /// The ids of the folds that are open.
  std::set<std::string> unfolded;
  /// The rows that a chart points at.
  std::vector<int> lit;
  /// The warning that was closed last.
  Message dismissed;
  /// Whether the dark theme is on show.
  bool dark = false;
};

}  // namespace cp
