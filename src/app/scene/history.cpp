#include "app/scene/history.hpp"

namespace cp::inline app {
namespace {

constexpr int kMostScenes = 500;
constexpr double kBudgetBytes = 128e6;

Scene pop(std::vector<Scene>& scenes) {
  Scene last = std::move(scenes.back());
  scenes.pop_back();
  return last;
}

/// Between two generated Scenes the points stay, as when a slider moves, until the new ones arrive.
Scene move_on(Scene present, std::vector<Scene>& from, std::vector<Scene>& to) {
  if (from.empty()) return present;
  Scene next = pop(from);
  if (next.generated() && present.generated()) next.table = present.table;
  to.push_back(std::move(present));
  return next;
}

}  // namespace

void History::remember(const Scene& scene) {
  future_.clear();
  if (can_undo() && past_.back().generated() && scene.generated())
    past_.back().table = Scene{}.table;
  past_.push_back(scene);
  double bytes = 0;
  int oldest = count(past_) - 1;
  for (; oldest > 0 && count(past_) - oldest < kMostScenes && bytes < kBudgetBytes; --oldest) {
    const TablePtr& table = past_[oldest - 1].table;
    if (table != past_[oldest].table) bytes += 8.0 * table->rows() * (table->columns() + 1);
  }
  past_.erase(past_.begin(), past_.begin() + oldest);
}

Scene History::undo(Scene present) {
  return move_on(std::move(present), past_, future_);
}

Scene History::redo(Scene present) {
  return move_on(std::move(present), future_, past_);
}

Scene History::retract() {
  return pop(past_);
}

}  // namespace cp::inline app
