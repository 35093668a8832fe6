#include "core/families.hpp"
#include "data/tables/declarations.hpp"

namespace cp {

void declare_tables_family(Catalogue& catalogue) {
  catalogue.functions.push_back(iris_declaration());
  catalogue.functions.push_back(wine_declaration());
  catalogue.functions.push_back(digits_declaration());
  catalogue.functions.push_back(swiss_roll_declaration());
  catalogue.functions.push_back(s_curve_declaration());
}

}  // namespace cp
