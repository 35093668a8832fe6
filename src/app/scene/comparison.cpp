#include "app/scene/comparison.hpp"

namespace cp::inline app {

void add_rival(Scene& scene, const UiCatalogue& catalogue) {
  const Spec* next = nullptr;
  for (const Spec& spec : catalogue.algorithms) {
    if (spec.contrast == 0 || std::ranges::count(scene.models, spec.id, &Stage::id) > 0) continue;
    if (next == nullptr || spec.contrast < next->contrast) next = &spec;
  }
  if (next != nullptr) scene.models.push_back(Scene(scene).stage(next->id));
}

void single_out(Scene& scene, int model) {
  scene.mode = Scene{}.mode;
  scene.rivals = std::exchange(scene.models, {scene.models[model]});
  scene.rivals.erase(scene.rivals.begin() + model);
  scene.place = model;
}

void set_mode(Scene& scene, const UiCatalogue& catalogue, std::string_view mode) {
  std::vector<Stage>& models = scene.models;
  if (mode != kCompareMode && count(models) > 1) single_out(scene, 0);
  scene.mode = mode;
  if (mode != kCompareMode || count(models) > 1) return;
  scene.rivals.insert(scene.rivals.begin() + std::exchange(scene.place, 0), models[0]);
  models = std::exchange(scene.rivals, {});
  if (count(models) == 1) add_rival(scene, catalogue);
}

}  // namespace cp::inline app
