#pragma once

#include "core/declaration.hpp"

namespace cp {

/// Scores of a clustering against its points.
void declare_shape_scores(Catalogue& catalogue);
/// Scores of one labelling against another.
void declare_agreement_scores(Catalogue& catalogue);

}  // namespace cp
