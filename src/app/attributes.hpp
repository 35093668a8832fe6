#pragma once

#include "app/setting.hpp"

namespace cp {

/// Turns an element's attributes, which are also the keys of a link, into edits of a Workspace.
/// A bad one becomes a complaint, and the others still apply. The first call opens the Scene, and
/// later ones can be undone.
class Attributes {
 public:
  /// `changes` holds each attribute's text or payload, or none if it was removed.
  void apply(Workspace& workspace, const Record& changes);
  /// Starts afresh from these attributes alone.
  void replace(Workspace& workspace, const Record& attributes);

 private:
  void build(Workspace& workspace, Scene scene, const Record& changes, bool afresh);

  Record present_;
  bool opened_ = false;
};

/// The attributes that `Attributes::replace` turns back into this Workspace's state.
Record write_attributes(const Workspace& workspace, Detail detail);

}  // namespace cp
