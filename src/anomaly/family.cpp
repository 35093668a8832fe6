#include "core/families.hpp"

namespace cp {

void declare_anomaly_family(Catalogue& /*catalogue*/) {}

}  // namespace cp
