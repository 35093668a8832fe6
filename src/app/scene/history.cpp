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

Scene move_on(Scene present, std::vector<Scene>& from, std::vector<Scene>& to) {
  if (from.empty()) return present;
  if (present.generated() && from.back().generated()) present.data.table = Data{}.table;
  to.push_back(std::move(present));
  return pop(from);
}

}  // namespace

void History::remember(const Scene& scene) {
  future_.clear();
  if (can_undo() && past_.back().generated() && scene.generated())
    past_.back().data.table = Data{}.table;
  past_.push_back(scene);
  double bytes = 0;
  int oldest = count(past_) - 1;
  for (; oldest > 0 && count(past_) - oldest < kMostScenes && bytes < kBudgetBytes; --oldest) {
    const TablePtr& table = past_[oldest - 1].data.table;
    if (table != past_[oldest].data.table) bytes += 8.0 * table->rows() * (table->columns() + 1);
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
