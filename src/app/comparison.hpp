#pragma once

#include <span>

#include "app/setting.hpp"

// Several models on the same points.
namespace cp {

inline constexpr int kMostModels = 6;

/// Only "compare" has more than one model. In other modes the rest wait among `Scene::rivals`.
void set_mode(Scene& scene, const Offer& offer, std::string_view mode);
/// Adds an algorithm that is not there yet.
void add_rival(Scene& scene, const Offer& offer);

/// `compare` and `mode`.
std::span<const Setting> comparison_settings();

}  // namespace cp
