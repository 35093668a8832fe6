#pragma once

#include <memory>

#include "cluster/mixture/em.hpp"
#include "core/story.hpp"

namespace cp::inline cluster {

/// The steps of a fit that kept its trace: the start, E and M steps in turn, then the result.
std::unique_ptr<Story> mixture_story(std::shared_ptr<const Matrix> X, const MixtureOptions& options,
                                     MixtureResult result);

}  // namespace cp::inline cluster
