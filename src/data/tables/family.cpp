#include "data/declarations.hpp"
#include "data/tables/declarations.hpp"
#include "declaration/families.hpp"

namespace cp::inline data {

// What src/data has beyond the first, small download.
void declare_tables_family(Catalogue& catalogue) {
  catalogue.functions.push_back(iris_declaration());
  catalogue.functions.push_back(wine_declaration());
  catalogue.functions.push_back(digits_declaration());
  catalogue.functions.push_back(swiss_roll_declaration());
  catalogue.functions.push_back(s_curve_declaration());
  catalogue.estimators.push_back(standard_scaler_declaration());
  catalogue.estimators.push_back(min_max_scaler_declaration());
}

}  // namespace cp::inline data
