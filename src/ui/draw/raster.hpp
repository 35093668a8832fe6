#pragma once

#include "ui/draw/surface.hpp"

struct ImDrawData;
struct ImDrawList;

namespace cp::inline ui {

/// Dear ImGui's renderer, on the processor: flat and alpha-faded triangles, glyphs, and callbacks
/// whose data is a `Layer`. docs/architecture.md says why it is not WebGL.
void rasterise(const ImDrawData& data, Surface& surface);
void rasterise(const ImDrawList& list, Surface& surface);

}  // namespace cp::inline ui
