#include "app/history.hpp"

namespace cp {
namespace {

constexpr int kMostScenes = 500;
constexpr double kBudgetBytes = 128e6;

Scene pop(std::vector<Scene>& scenes) {
  Scene last = std::move(scenes.back());
  scenes.pop_back();
  return last;
}

}  // namespace

void History::remember(const Scene& scene) {
  future_.clear();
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
  if (!can_undo()) return present;
  future_.push_back(std::move(present));
  return pop(past_);
}

Scene History::redo(Scene present) {
  if (!can_redo()) return present;
  past_.push_back(std::move(present));
  return pop(future_);
}

Scene History::retract() {
  return pop(past_);
}

}  // namespace cp
