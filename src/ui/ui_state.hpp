#pragma once

#include <list>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "app/attributes/scene_attributes.hpp"
#include "features/export/slide.hpp"
#include "features/photo/photo.hpp"
#include "features/sharing/handout_state.hpp"
#include "ui/plot/plot.hpp"
#include "ui/widgets/dialog.hpp"

namespace cp::inline ui {

/// The state of features/sharing/sharing.hpp.
struct Sharing {
  /// Whether this is the full page, which keeps earlier work and has no reset.
  bool page = false;
  Handout handout;
  /// The last one that the browser was asked to write, and the last answer.
  Handout asked;
  Record answer;
};

/// What the panels of one element share: the Workspace, and the state that only the screen needs.
struct UiState {
  explicit UiState(const UiCatalogue& catalogue);

  void open_dialog(std::string id) {
    dialog.id = std::move(id);
    answers.clear();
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

  Plot& plot_of(int model);
  /// The plot that a key, the wheel or a pinch is for. The others will take on its view.
  Plot& steer(int model);
  Plot& steer(Pixel at);
  /// Takes back what is being dragged on any plot.
  void cancel_edits();

  Workspace workspace;
  Attributes attributes;
  Sharing sharing;
  Studio studio;
  Plot plot;
  /// Those of the models after the first.
  std::list<Plot> other_plots;
  int steered_model = 0;
  /// The model whose settings Compare shows.
  int chosen_model = 0;
  /// The overview's `seed`, and its cells by algorithm.
  Record overview;
  /// Whether the script on show is JavaScript, rather than Python.
  bool javascript = false;
  std::optional<Recording> recording;
  /// The slide that is being drawn for a PNG.
  std::optional<Slide> snapshot;
  Dialog dialog;
  std::map<std::string, Record> answers;
  Tool tool = Tool::add;
  /// The tool and the selection as `follow_tool` last saw them.
  Tool followed_tool = Tool::add;
  std::vector<int> followed_selection;
  /// A fold that is to be opened and scrolled into view.
  std::string revealed;
  /// The id of the tab that was picked, where the panels are tabs.
  std::string tab;
  /// The ids of the folds that are open.
  std::set<std::string> unfolded;
  /// The rows that a chart points at.
  std::vector<int> lit;
  /// The warning that was closed last.
  Message dismissed;
  /// Whether the dark theme is on show.
  bool dark = false;
};

}  // namespace cp::inline ui
