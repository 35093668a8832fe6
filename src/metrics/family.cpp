#include "declaration/families.hpp"
#include "metrics/declarations.hpp"

namespace cp::inline metrics {

void declare_metrics_family(Catalogue& catalogue) {
  declare_shape_scores(catalogue);
  declare_agreement_scores(catalogue);
  CP_REGISTER(Function, declare_pairwise_distances);
}

}  // namespace cp::inline metrics
