#pragma once

#include "anomaly/detector_story.hpp"
#include "reduce/linear/pca.hpp"

namespace cp::inline anomaly {

std::unique_ptr<Prelude> reconstruction_prelude(std::shared_ptr<const Detection> detection,
                                                PcaResult result);

}  // namespace cp::inline anomaly
