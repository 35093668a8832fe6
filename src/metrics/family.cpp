#include "core/families.hpp"

namespace cp {

void declare_metrics_family(Catalogue& /*catalogue*/) {}

}  // namespace cp
