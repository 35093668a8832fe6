#include "core/families.hpp"

namespace cp {

void declare_centroid_family(Catalogue& /*catalogue*/) {}

}  // namespace cp
