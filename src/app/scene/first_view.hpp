#pragma once

#include "app/scene/scene.hpp"

namespace cp::inline app {

/// Whether its points open in a projection: given ones with many columns, and the built-in tables.
/// The shapes of a generator are made to be seen as they are.
bool suits_projection(const UiCatalogue& catalogue, const Scene& scene);

}  // namespace cp::inline app
