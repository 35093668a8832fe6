#include "core/families.hpp"

namespace cp {

void declare_kernel_family(Catalogue& /*catalogue*/) {}

}  // namespace cp
