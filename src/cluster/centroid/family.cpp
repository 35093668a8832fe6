#include "cluster/centroid/declarations.hpp"
#include "declaration/families.hpp"

namespace cp::inline cluster {

void declare_centroid_family(Catalogue& catalogue) {
  catalogue.estimators.push_back(declare_kmeans());
  catalogue.estimators.push_back(declare_mini_batch_kmeans());
  catalogue.estimators.push_back(declare_bisecting_kmeans());
  catalogue.estimators.push_back(declare_kmedoids());
  catalogue.estimators.push_back(declare_fuzzy_cmeans());
  catalogue.functions.push_back(declare_kmeans_plusplus());
}

}  // namespace cp::inline cluster
