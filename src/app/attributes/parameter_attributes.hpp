#pragma once

#include <string_view>

#include "app/scene/scene.hpp"

// Attributes that name a parameter. A bare name belongs to the algorithm, or else to the generator,
// or else waits for an algorithm or generator that has it. `data-`, `reduce-` or an id before it
// says which.
namespace cp::inline app {

/// Throws `Error`.
void set_parameter(const UiCatalogue& catalogue, Scene& scene, std::string_view name,
                   const Value& text);

bool names_parameter(const UiCatalogue& catalogue, std::string_view name);

/// Whether setting it may also set another parameter, other than `k` doing so.
bool overrides_another(const UiCatalogue& catalogue, const Scene& scene, std::string_view name);

}  // namespace cp::inline app
