#pragma once

#include "ui/desk.hpp"
#include "ui/widgets/column.hpp"

// The controls that go with looking at single points.
namespace cp {

/// Brings up the fold that answers the tool in hand, when that or the selection has changed.
void follow_tool(Desk& desk);

/// Switches for colouring by true class, and for the brush.
void draw_class_controls(Ui& ui, Desk& desk, Column& column);
/// What a fold has after its answer: the tool that feeds it, and the like.
void draw_fold_controls(Ui& ui, Desk& desk, Column& column, const std::string& fold);

/// A name and coordinates to type for each point, if there are few.
void draw_typed_points(Ui& ui, Desk& desk, Column& column);

}  // namespace cp
