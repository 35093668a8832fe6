#pragma once

#include "ui/desk.hpp"
#include "ui/widgets/column.hpp"

namespace cp {

/// The samples of a few-labels answer (analysis/learning.hpp) with a field for each one's label,
/// and then the answer's charts.
void draw_labelling(Ui& ui, Desk& desk, Column& column, const Answer& answer);

}  // namespace cp
