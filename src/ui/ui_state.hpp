#pragma once

#include <any>
#include <list>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "app/attributes/scene_attributes.hpp"
#include "ui/plot/plot.hpp"
#include "ui/widgets/dialog.hpp"

namespace cp::inline ui {

/// What the panels of one element share: the Workspace, and the state that only the screen needs.
struct UiState {
  explicit UiState(const Grammar& grammar)
      : workspace(grammar.catalogue), attributes(grammar, workspace), plot(workspace) {}

  /// A feature's own state, which is made when it is first asked for.
  template <class State>
  State& of() {
    for (std::any& each : features_) {
      if (auto* found = std::any_cast<std::shared_ptr<State>>(&each)) return **found;
    }
    return *features_.emplace_back().emplace<std::shared_ptr<State>>(std::make_shared<State>());
  }

  /// The same for state that each opening of a dialog starts afresh.
  template <class State>
  State& of_dialog() {
    auto& [opening, own] = of<std::pair<int, State>>();
    if (std::exchange(opening, openings_) != openings_) own = {};
    return own;
  }

  void open_dialog(std::string id) {
    dialog.id = std::move(id);
    answers.clear();
    ++openings_;
  }
  /// Asks the browser for a service of web/services/services.ts:
  ///
  ///     download  name, type, content (a text)
  ///     png, gif  name, width, pixels (and for each picture of a GIF: delay, first, last)
  ///     csv       name, and the fields of web/jobs/csv.ts
  ///     copy      text
  ///
  /// When it is done, `answers[service]` appears, with an `error` if it failed.
  void request(const std::string& service, Record detail) {
    answers.erase(service);
    workspace.events.push_back({"request-" + service, std::move(detail)});
  }
  /// The same for a service that takes its long texts as bytes: a download, or a worker's job.
  void request_raw(const std::string& service, Record detail) {
    request(service, std::move(detail));
    workspace.events.back().raw = true;
  }

  /// What the browser has sent under that name, once.
  std::optional<Record> take_answer(const std::string& service);
  /// The `error` of a service's answer, or none.
  Value error_of(const std::string& service) const;

  Plot& plot_of(int model);
  /// The plot that a key, the wheel or a pinch is for. The others will take on its view.
  Plot& steer(int model);
  Plot& steer(Pixel at);
  /// Takes back what is being dragged on any plot.
  void cancel_edits();
  void take_tool(const PlotTool& next);

  Workspace workspace;
  Attributes attributes;
  Plot plot;
  Dialog dialog;
  std::map<std::string, Record> answers;
  const PlotTool* tool = plot_tools()[0];
  /// A fold that is to be opened and scrolled into view.
  std::string revealed;
  /// The ids of the groups of controls that are open.
  std::set<std::string> unfolded;
  /// The rows that a chart points at.
  std::vector<int> lit;
  /// While a fold is the main picture, the height that its charts fill; otherwise 0.
  float chart_room = 0;
  int steered_model = 0;
  /// Whether this is the full page, which keeps earlier work and has no reset.
  bool page = false;
  /// Whether the dark theme is on show.
  bool dark = false;

 private:
  /// Those of the models after the first.
  std::list<Plot> other_plots_;
  std::vector<std::any> features_;
  int openings_ = 0;
};

}  // namespace cp::inline ui
