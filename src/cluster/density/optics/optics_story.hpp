#pragma once

#include <memory>
#include <optional>

#include "cluster/density/optics/optics.hpp"
#include "core/story.hpp"

namespace cp::inline cluster {

struct OpticsTrace {
  std::shared_ptr<const Matrix> X;
  OpticsOptions options;
  OpticsResult result;
  std::vector<int> labels;
  /// Where the plot was cut; none if the clusters are its valleys.
  std::optional<double> eps;
  double xi = 0;
};

/// A step for each point that joins the ordering, and then the clusters.
std::unique_ptr<Story> optics_story(OpticsTrace trace);

}  // namespace cp::inline cluster
