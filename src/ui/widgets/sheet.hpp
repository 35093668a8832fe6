#pragma once

#include "app/view/colours.hpp"
#include "core/panel.hpp"
#include "ui/widgets/stack.hpp"

namespace cp::inline ui {

/// Draws a table under its caption. Columns that do not fit go on in another block below, with the
/// first one repeated, so nothing scrolls sideways. A cell of integers lists points by their
/// `names`. Returns the point whose row is under the pointer, or -1.
int draw_sheet(Ui& ui, Stack& column, const std::string& id, const Sheet& sheet,
               const Colours& colours, const Texts::Names& names);

}  // namespace cp::inline ui
