#pragma once

#include <string>

#include "app/workspace.hpp"

namespace cp {

/// Turns an element's attributes, which are also the keys of a link, into edits of a Workspace.
/// A bad one becomes a complaint, and the others still apply.
class Attributes {
 public:
  /// `changes` holds each attribute's text, or none if it was removed; `points` may be a matrix.
  /// The first call opens the Scene, and later ones can be undone.
  void apply(Workspace& workspace, const Record& changes);

 private:
  Record present_;
  bool opened_ = false;
};

}  // namespace cp
