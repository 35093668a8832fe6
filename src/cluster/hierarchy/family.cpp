#include "core/families.hpp"

namespace cp {

void declare_hierarchy_family(Catalogue& /*catalogue*/) {}

}  // namespace cp
