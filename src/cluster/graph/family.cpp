#include "core/families.hpp"

namespace cp {

void declare_graph_family(Catalogue& /*catalogue*/) {}

}  // namespace cp
