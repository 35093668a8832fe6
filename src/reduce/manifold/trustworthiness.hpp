#pragma once

#include "core/run.hpp"
#include "spatial/metric.hpp"

namespace cp::inline reduce {

/// From 0 to 1: how far the k nearest neighbours of each embedded point are also near it in `X`
/// (Venna and Kaski 2001). Time is O(n²) and memory O(nk). Of equally distant rows, the lower ranks
/// first. `k` is below half the number of rows.
Run trustworthiness(const Matrix& X, const Matrix& embedding, int k, Metric metric, double& score);

}  // namespace cp::inline reduce
