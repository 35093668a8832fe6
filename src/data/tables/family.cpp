#include "declaration/families.hpp"

namespace cp::inline data {

// What src/data has beyond the first, small download.
void declare_tables_family(Catalogue& catalogue) {
  CP_REGISTER(Function, declare_iris);
  CP_REGISTER(Function, declare_penguins);
  CP_REGISTER(Function, declare_wine);
  CP_REGISTER(Function, declare_digits);
  CP_REGISTER(Function, declare_swiss_roll);
  CP_REGISTER(Function, declare_s_curve);
  CP_REGISTER(Estimator, declare_standard_scaler);
  CP_REGISTER(Estimator, declare_min_max_scaler);
  CP_REGISTER(Estimator, declare_robust_scaler);
  CP_REGISTER(Function, declare_infrequent_categories);
}

}  // namespace cp::inline data
