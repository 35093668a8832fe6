#include "cluster/centroid/declarations.hpp"
#include "core/families.hpp"

namespace cp {

void declare_centroid_family(Catalogue& catalogue) {
  catalogue.estimators.push_back(declare_kmeans());
  catalogue.functions.push_back(declare_kmeans_plusplus());
}

}  // namespace cp
