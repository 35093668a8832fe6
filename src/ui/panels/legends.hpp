#pragma once

#include "ui/desk.hpp"

namespace cp {

/// While colours show the true classes, takes a row from the stage for their legend, in which the
/// brush picks its class.
void draw_classes(Ui& ui, Desk& desk, Box& stage);

/// Whether the step on show has anything for `draw_legend`.
bool has_legend(const Desk& desk);
/// The shapes of core, border, noise and unvisited points, with their counts.
void draw_legend(Ui& ui, const Desk& desk, Box row);

}  // namespace cp
