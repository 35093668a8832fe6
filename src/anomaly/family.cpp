#include "declaration/families.hpp"

namespace cp::inline anomaly {

void declare_anomaly_family(Catalogue& catalogue) {
  CP_REGISTER(Estimator, declare_isolation_forest);
  CP_REGISTER(Estimator, declare_local_outlier_factor);
  CP_REGISTER(Estimator, declare_one_class_svm);
  CP_REGISTER(Estimator, declare_min_cov_det);
  CP_REGISTER(Estimator, declare_elliptic_envelope);
  CP_REGISTER(Estimator, declare_mixture_density);
  CP_REGISTER(Estimator, declare_pca_reconstruction);
}

}  // namespace cp::inline anomaly
