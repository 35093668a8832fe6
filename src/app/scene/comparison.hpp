#pragma once

#include <span>

#include "app/attributes/setting.hpp"

// Several models on the same points.
namespace cp::inline app {

inline constexpr int kMostModels = 6;

/// Only "compare" has more than one model. In other modes the rest wait among `Scene::rivals`.
void set_mode(Scene& scene, const UiCatalogue& catalogue, std::string_view mode);
/// Adds an algorithm that is not there yet.
void add_rival(Scene& scene, const UiCatalogue& catalogue);

/// `compare` and `mode`.
std::span<const Setting> comparison_settings();

}  // namespace cp::inline app
