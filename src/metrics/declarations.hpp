#pragma once

#include "declaration/declaration.hpp"

namespace cp::inline metrics {

/// Scores of a clustering against its points.
void declare_shape_scores(Catalogue& catalogue);
/// Scores of one labelling against another.
void declare_agreement_scores(Catalogue& catalogue);

/// The most rows for a score that visits every pair, at about `cost` multiplications each. A
/// function cannot be cancelled, and this many keep it busy for some twenty seconds.
int most_rows_in_pairs(double cost);

}  // namespace cp::inline metrics
