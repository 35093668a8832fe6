#pragma once

#include "anomaly/detector_story.hpp"
#include "cluster/mixture/mixture.hpp"

namespace cp::inline anomaly {

/// The mixture's own story: its start, its rounds, and its result.
std::unique_ptr<Prelude> mixture_prelude(std::unique_ptr<Story> story, Mixture mixture);

}  // namespace cp::inline anomaly
