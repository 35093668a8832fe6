#pragma once

#include <memory>

#include "cluster/density/dbscan/dbscan.hpp"

namespace cp::inline cluster {

/// A step for each point, as the textbook visits them, and then the result.
std::unique_ptr<Story> dbscan_story(std::shared_ptr<const Matrix> X, DbscanOptions options,
                                    DbscanResult result, bool rounding_matters);

}  // namespace cp::inline cluster
