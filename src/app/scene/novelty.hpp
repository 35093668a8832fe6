#pragma once

#include <span>

#include "app/attributes/setting.hpp"

// In novelty mode a detector trains on the points that were there when it was switched on, and
// judges those that were added afterwards.
namespace cp::inline app {

/// How many of the first rows it trains on. 0 if it is off, or if all of those points are gone.
int training_rows(const Scene& scene);
/// Whether the mode is on, and some model is a detector.
bool judges_novelty(const Scene& scene, const UiCatalogue& catalogue);

/// Switches it on for that many rows, or off for 0.
void set_training_rows(Scene& scene, int rows);

std::span<const Setting> novelty_settings();

}  // namespace cp::inline app
