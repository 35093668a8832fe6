#pragma once

#include "app/attributes/setting.hpp"

namespace cp::inline app {

/// Turns an element's attributes, which are also the keys of a link, into edits of a Workspace.
/// A bad one becomes a complaint, and the others still apply. The first call opens the Scene, and
/// later ones can be undone.
class Attributes {
 public:
  /// `changes` holds each attribute's text or payload, or none if it was removed.
  void apply(Workspace& workspace, const Record& changes);
  /// Starts afresh from these attributes alone.
  void replace(Workspace& workspace, const Record& attributes);
  /// Puts back what a reader had made of the author's attributes, which stay the author's.
  void restore(Workspace& workspace, const Record& attributes);
  /// From now on the Scene as it is counts as the author's.
  void accept(const Workspace& workspace) { authored_ = workspace.scene(); }
  /// Goes back to the author's attributes.
  void reset(Workspace& workspace) { replace(workspace, Record(present_)); }

  /// The author's attributes: all that `apply` and `replace` were given.
  const Record& present() const { return present_; }
  /// Whether the Scene has been changed by anything but the author's attributes.
  bool edited(const Workspace& workspace) const;
  /// Grows whenever the Scene is found to have changed. A generator's points arriving is no change.
  int revision(const Workspace& workspace);
  /// Grows with those revisions that change `Part::points`.
  int points_revision() const { return points_revision_; }

 private:
  void build(Workspace& workspace, Scene scene, const Record& changes, bool afresh);

  Record present_;
  Scene authored_;
  Scene counted_;
  int revision_ = 0;
  int points_revision_ = 0;
  bool opened_ = false;
};

/// `points` is that attribute with those that describe it, and `settings` the rest.
enum class Part : std::uint8_t { all, points, settings };

/// The attributes that `Attributes::replace` turns back into this Workspace's state.
Record write_attributes(const Workspace& workspace, Detail detail, Part part = Part::all);

}  // namespace cp::inline app
