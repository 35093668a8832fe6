#pragma once

#include <string_view>

#include "app/scene.hpp"

// Attributes that name a parameter. A bare name belongs to the algorithm, or else to the generator,
// or else waits for an algorithm or generator that has it. `data-`, `reduce-` or an id before it
// says which.
namespace cp {

/// `text` is none when the attribute was removed. Throws `Error`.
void set_parameter(const Offer& offer, Scene& scene, std::string_view name, const Value& text);

/// Whether setting it may also set another parameter, other than `k` doing so.
bool overrides_another(const Offer& offer, const Scene& scene, std::string_view name);

}  // namespace cp
