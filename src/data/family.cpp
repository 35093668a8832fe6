#include "core/families.hpp"

namespace cp {

void declare_data_family(Catalogue& /*catalogue*/) {}

}  // namespace cp
