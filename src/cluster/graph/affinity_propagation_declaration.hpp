#pragma once

#include <memory>

#include "cluster/graph/affinity_propagation.hpp"
#include "declaration/declaration.hpp"

namespace cp::inline cluster {

std::unique_ptr<Story> affinity_propagation_story(std::shared_ptr<const Matrix> X,
                                                  AffinityResult result, int convergence_iter);

}  // namespace cp::inline cluster
