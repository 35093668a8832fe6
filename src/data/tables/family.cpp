#include "core/families.hpp"

namespace cp {

void declare_tables_family(Catalogue& /*catalogue*/) {}

}  // namespace cp
