#include "core/families.hpp"

namespace cp {

void declare_linear_family(Catalogue& /*catalogue*/) {}

}  // namespace cp
