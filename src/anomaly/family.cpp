#include "anomaly/declarations.hpp"
#include "declaration/families.hpp"

namespace cp::inline anomaly {

void declare_anomaly_family(Catalogue& catalogue) {
  catalogue.estimators.push_back(isolation_forest_declaration());
  catalogue.estimators.push_back(local_outlier_factor_declaration());
  catalogue.estimators.push_back(one_class_svm_declaration());
  catalogue.estimators.push_back(min_cov_det_declaration());
  catalogue.estimators.push_back(elliptic_envelope_declaration());
  catalogue.estimators.push_back(mixture_density_declaration());
  catalogue.estimators.push_back(pca_reconstruction_declaration());
}

}  // namespace cp::inline anomaly
