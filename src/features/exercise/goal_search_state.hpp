#pragma once

#include "app/scene/scene.hpp"
#include "app/view/presentation.hpp"
#include "protocol/goal.hpp"

namespace cp::inline features {

/// The author's Scene, and what its controls let a learner change of it. It may leave a control
/// out, but lists none that the learner lacks.
InstanceSearch instance_search(const UiCatalogue& catalogue, const Scene& scene,
                               const Presentation& presentation,
                               const std::vector<Condition>& conditions);

}  // namespace cp::inline features
