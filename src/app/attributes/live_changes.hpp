#pragma once

#include "app/attributes/parse_scene.hpp"

// Attributes that change while a Scene is on show. It is still parsed whole, never patched.
namespace cp::inline app {

/// The changes that turn one set of attributes into the other. A removal is none.
Record difference(const Record& from, const Record& to);

/// Sets `changes`, or removes those that are none. What they contradict goes, as an `init` with
/// three rows does when `k` becomes 4, or `points` when `data` is set.
void overlay(const Grammar& grammar, Record& attributes, const Record& changes);

/// Moves the Scene on show as `changes` move the author's, and leaves a reader's other edits. The
/// points stay; `new_points` says that they are the author's and have just come. A change that is
/// refused has no effect. The problems are those of all the author's attributes.
Parsed with_changes(const Written& shown, const Record& authored, const Record& changes,
                    bool new_points);

}  // namespace cp::inline app
