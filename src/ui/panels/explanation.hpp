#pragma once

#include "ui/desk.hpp"
#include "ui/widgets/column.hpp"

namespace cp {

/// The pseudo-code, the result's figures and the charts, as far as `panels` asks for them.
void draw_explanation(Ui& ui, Desk& desk, Column& column);

}  // namespace cp
