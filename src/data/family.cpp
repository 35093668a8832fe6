#include "data/declarations.hpp"
#include "declaration/families.hpp"

namespace cp::inline data {

void declare_data_family(Catalogue& catalogue) {
  catalogue.functions.push_back(blobs_declaration());
  catalogue.functions.push_back(moons_declaration());
  catalogue.functions.push_back(circles_declaration());
  catalogue.functions.push_back(five_blobs_declaration());
  catalogue.functions.push_back(stretched_declaration());
  catalogue.functions.push_back(unequal_declaration());
  catalogue.functions.push_back(spirals_declaration());
  catalogue.functions.push_back(smiley_declaration());
  catalogue.functions.push_back(uniform_declaration());
}

}  // namespace cp::inline data
