#include "declaration/families.hpp"

namespace cp::inline data {

void declare_data_family(Catalogue& catalogue) {
  CP_REGISTER(Function, declare_blobs);
  CP_REGISTER(Function, declare_moons);
  CP_REGISTER(Function, declare_circles);
  CP_REGISTER(Function, declare_shoppers);
  CP_REGISTER(Function, declare_five_blobs);
  CP_REGISTER(Function, declare_stretched);
  CP_REGISTER(Function, declare_unequal);
  CP_REGISTER(Function, declare_spirals);
  CP_REGISTER(Function, declare_smiley);
  CP_REGISTER(Function, declare_uniform);
}

}  // namespace cp::inline data
