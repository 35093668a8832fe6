#pragma once

#include "ui/desk.hpp"

namespace cp {

/// The title, and what concerns the whole playground.
void draw_header(Ui& ui, Desk& desk, const Box& box);

}  // namespace cp
