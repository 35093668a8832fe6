#pragma once

#include <string>
#include <vector>

#include "app/attributes/scene_attributes.hpp"

namespace cp::inline features {

/// A word of the `controls` or `panels` attribute that can be ticked.
struct Tickable {
  std::string word;
  /// The key of its text, or else the name of its parameter.
  std::string label;
  /// Whether it is ticked to begin with.
  bool usual = false;
  /// The id of the stage, if it is a parameter.
  std::string stage;
};

/// What an author hands to readers: a Scene as a link, an iframe, a tag or JSX, with some controls.
struct Handout {
  std::string kind = "link";
  /// Whether readers get the full playground, whatever else is ticked.
  bool everything = true;
  /// The ticks that are not as usual.
  std::vector<std::string> flipped;
  bool at_step = true;
  bool autoplay = false;
  /// Whether a tag holds a picture, for readers without scripts.
  bool picture = false;
  /// Whether a Scene that is no exercise is handed out as one to do by hand.
  bool by_hand = false;

  bool is_tag() const { return kind == "tag" || kind == "jsx"; }
  bool ticked(const Tickable& item) const;
  void flip(const Tickable& item);
  /// "by-hand", "goal", or empty for none.
  std::string exercise(const Workspace& workspace) const;
  Record attributes(const Workspace& workspace, const Attributes& source) const;
  bool operator==(const Handout&) const = default;
};

/// Whether the Scene is no exercise yet, and its algorithm can be done by hand.
bool can_be_by_hand(const Workspace& workspace);
/// Whether its points are an author's own, and few enough to be done by hand.
bool has_points_for_hand(const Workspace& workspace);

std::vector<Tickable> tickable_controls(const Workspace& workspace);
std::vector<Tickable> tickable_panels(const Workspace& workspace);

}  // namespace cp::inline features
