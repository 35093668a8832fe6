#include "spatial/pairs/moving_cells.hpp"

#include <algorithm>

#include "core/parameter.hpp"

namespace cp::inline spatial {

MovingCells::MovingCells(const PivotCells& cells)
    : pivots_(cells.pivot_screen),
      spans_(cells.spans),
      leads_(pivots_.rows(), pivots_.rows(), kInfinity),
      work_(pivots_.rows() + Screen::kGroup) {
  for (int pivot = 0; pivot < leads_.rows; ++pivot) {
    for (int group = 0; group < count(cells.pivots); ++group) {
      double& lead = leads_(pivot, cells.pivots[group]);
      lead = std::min(lead, cells.leads(pivot, group));
    }
  }
}

void MovingCells::find_leads(const Screen& rows, int row, int cell) {
  pivots_.floors_from(rows, row, 0, leads_.rows, work_.data());
  const double ceiling = work_[cell] + 2 * (rows.error(row) + pivots_.error(cell));
  for (int pivot = 0; pivot < leads_.rows; ++pivot)
    work_[pivot] = work_[pivot] * work_[pivot] - ceiling * ceiling;
}

void MovingCells::include(const Screen& rows, int row, int cell) {
  find_leads(rows, row, cell);
  for (int pivot = 0; pivot < leads_.rows; ++pivot)
    leads_(pivot, cell) = std::min(leads_(pivot, cell), work_[pivot]);
}

std::span<const double> MovingCells::floors_from(const Screen& rows, int row, int cell) {
  find_leads(rows, row, cell);
  for (int other = 0; other < leads_.rows; ++other)
    work_[other] = std::max((work_[other] + leads_(cell, other)) / spans_(cell, other), 0.0);
  return std::span(work_).first(leads_.rows);
}

}  // namespace cp::inline spatial
