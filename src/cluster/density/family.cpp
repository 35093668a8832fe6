#include "core/families.hpp"

namespace cp {

void declare_density_family(Catalogue& /*catalogue*/) {}

}  // namespace cp
