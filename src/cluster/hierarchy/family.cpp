#include "cluster/hierarchy/declarations.hpp"
#include "declaration/families.hpp"

namespace cp::inline cluster {

void declare_hierarchy_family(Catalogue& catalogue) {
  catalogue.estimators.push_back(agglomerative_declaration());
  catalogue.estimators.push_back(diana_declaration());
  catalogue.estimators.push_back(birch_declaration());
  catalogue.functions.push_back(linkage_declaration());
}

}  // namespace cp::inline cluster
