#pragma once

namespace cp::inline declaration {

/// Refuses to make a matrix larger than the library takes.
void require_cells(double rows, double columns);

}  // namespace cp::inline declaration
