#include "declaration/result_size.hpp"

#include "core/message.hpp"
#include "core/validate.hpp"

namespace cp::inline declaration {

void require_cells(double rows, double columns) {
  if (rows * columns <= kMaxCells) return;
  throw Error(Error::kTooLarge,
              {"error.result_cells", {{"rows", rows}, {"columns", columns}, {"limit", kMaxCells}}});
}

}  // namespace cp::inline declaration
