#pragma once

#include <algorithm>
#include <climits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/value.hpp"

namespace cp::inline app {

/// The words of an attribute such as `controls`, with hyphens for underscores.
struct Selection {
  /// Whether the attribute is there at all.
  bool given = false;
  std::vector<std::string> words;

  bool lists(std::string_view word) const { return std::ranges::count(words, word) > 0; }
  bool all() const { return lists("all"); }
  bool has(std::string_view word) const { return all() || lists(word); }
};

/// How the 3-D view is turned, in degrees: about the y axis, and then towards the viewer.
struct Turn {
  double yaw = 20;
  double pitch = 65;

  Turn moved(double right, double down) const;
  bool operator==(const Turn&) const = default;
};

/// How the table of rows under the plot is shown.
struct RowsView {
  /// By one of the table's own columns, by the clusters, or by neither.
  struct Sort {
    std::string column;
    bool cluster = false;

    bool operator==(const Sort&) const = default;
  };

  /// Unset until someone chooses.
  std::optional<bool> shown;
  Sort sort;
  bool descending = false;
  std::string search;
};

/// The step after any other: the finished result.
inline constexpr int kLastStep = INT_MAX;

/// How a Scene is shown. None of it changes the result.
struct Presentation {
  Selection controls;
  Selection panels;
  /// The folds that are open or closed although they would not be, and their options
  /// (app/view/folds.hpp).
  Selection open;
  Selection closed;
  Record panel_options;
  /// The layers of the plot. All that an algorithm draws are on until this is given.
  Selection show;
  /// Whether colours show the true classes instead of the clusters.
  bool by_class = false;
  /// The name of one of the table's own columns that they show otherwise, or empty.
  std::string colour_column;
  bool readonly = false;
  /// "light", "dark", or "auto" to follow the reader's system.
  std::string theme = "auto";
  /// The id of the fold that is the main picture, or empty.
  std::string figure;
  /// The size of text and marks, and whether they also grow to fill a projector's screen.
  double text_scale = 1;
  bool present = false;
  Turn turn;
  RowsView rows;
  double speed = 1;
  /// The rest say how a Scene begins. From then on its tracks know them (`Workspace::shown`).
  bool autoplay = false;
  int start_step = kLastStep;
  /// For each model, the colour number of each cluster.
  std::vector<std::vector<int>> colours;

  bool has_playback() const { return !controls.lists("none") && !controls.lists("no-playback"); }
  bool shows(std::string_view layer) const { return !show.given || show.has(layer); }
};

/// The panel option that says where the probe is.
inline constexpr const char* kProbeOption = "probe.at";

/// The layers that `show` can name.
inline constexpr const char* kLayers[] = {"regions", "trails", "circles", "density", "lines"};

/// A column's name where an attribute has words of its own too: one that would pass for any of
/// those is put in quotation marks.
inline std::string column_word(const std::string& name) {
  const bool plain = name != "cluster" && name != "label" && !name.starts_with('"') &&
                     !name.ends_with(" descending");
  return plain ? name : '"' + name + '"';
}
inline std::string column_meant(const std::string& word) {
  const bool quoted = word.size() > 1 && word.starts_with('"') && word.ends_with('"');
  return quoted ? word.substr(1, word.size() - 2) : word;
}

/// A parameter's name as an attribute spells it.
inline std::string hyphenated(std::string name) {
  std::ranges::replace(name, '_', '-');
  return name;
}

}  // namespace cp::inline app
