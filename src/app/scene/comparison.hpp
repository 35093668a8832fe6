#pragma once

#include "app/scene/scene.hpp"

// Several models on the same points.
namespace cp::inline app {

inline constexpr int kMostModels = 6;
inline constexpr std::string_view kCompareMode = "compare";

/// Only Compare has more than one model. In other modes the rest wait among `Scene::rivals`.
void set_mode(Scene& scene, const UiCatalogue& catalogue, std::string_view mode);
/// Leaves Compare with this model, which goes back to its own place on a return.
void single_out(Scene& scene, int model);
/// Adds an algorithm that is not there yet.
void add_rival(Scene& scene, const UiCatalogue& catalogue);

}  // namespace cp::inline app
