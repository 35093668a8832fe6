#pragma once

#include <vector>

#include "app/scene/scene.hpp"

namespace cp::inline app {

/// Undo and redo. The oldest Scenes are forgotten once their tables pass a memory budget.
/// Points that a generator can make again are not kept.
class History {
 public:
  /// Call with the Scene as it is just before an edit.
  void remember(const Scene& scene);
  bool can_undo() const { return !past_.empty(); }
  bool can_redo() const { return !future_.empty(); }
  /// Each takes the present Scene, and returns the one to show instead.
  Scene undo(Scene present);
  Scene redo(Scene present);
  /// Takes back the last edit for good.
  Scene retract();

 private:
  std::vector<Scene> past_;
  std::vector<Scene> future_;
};

}  // namespace cp::inline app
