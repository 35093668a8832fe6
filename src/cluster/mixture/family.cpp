#include "core/families.hpp"

namespace cp {

void declare_mixture_family(Catalogue& /*catalogue*/) {}

}  // namespace cp
