#pragma once

#include <memory>

#include "cluster/kernel/mean_shift/mean_shift.hpp"
#include "core/story.hpp"

namespace cp::inline cluster {

/// Retraces the windows of a few well-spread seeds, and makes the story of their climb.
Run tell_mean_shift(std::shared_ptr<const Matrix> X, const Matrix& seeds, MeanShiftOptions options,
                    MeanShiftResult result, std::unique_ptr<Story>& story);

}  // namespace cp::inline cluster
