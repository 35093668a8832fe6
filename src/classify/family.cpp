#include "core/families.hpp"

namespace cp {

void declare_classify_family(Catalogue& /*catalogue*/) {}

}  // namespace cp
