#include "declaration/families.hpp"

namespace cp::inline cluster {

void declare_centroid_family(Catalogue& catalogue) {
  CP_REGISTER(Estimator, declare_kmeans);
  CP_REGISTER(Estimator, declare_mini_batch_kmeans);
  CP_REGISTER(Estimator, declare_bisecting_kmeans);
  CP_REGISTER(Estimator, declare_kmedoids);
  CP_REGISTER(Estimator, declare_fuzzy_cmeans);
  CP_REGISTER(Function, declare_kmeans_plusplus);
}

}  // namespace cp::inline cluster
