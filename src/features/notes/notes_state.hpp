#pragma once

#include "app/attributes/setting.hpp"

namespace cp::inline features {

/// `notes`, `captions`, `x-range` and `y-range`.
std::span<const Setting> annotation_settings();

/// An empty text gives the step its own sentence back. Throws `Error`.
void set_caption(Scene& scene, int step, const std::string& text);

}  // namespace cp::inline features
