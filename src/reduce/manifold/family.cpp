#include "core/families.hpp"

namespace cp {

void declare_manifold_family(Catalogue& /*catalogue*/) {}

}  // namespace cp
