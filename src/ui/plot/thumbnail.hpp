#pragma once

#include "ui/widgets/ui.hpp"

namespace cp::inline ui {

/// Points in two columns, as large as fits. Without `labels` they are grey.
void draw_thumbnail(Ui& ui, const Matrix& places, std::span<const int> labels, const Box& box);

}  // namespace cp::inline ui
