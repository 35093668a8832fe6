#include "declaration/families.hpp"
#include "metrics/declarations.hpp"

namespace cp::inline metrics {

void declare_metrics_family(Catalogue& catalogue) {
  declare_shape_scores(catalogue);
  declare_agreement_scores(catalogue);
}

}  // namespace cp::inline metrics
