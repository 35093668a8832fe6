#pragma once

#include <vector>

#include "core/matrix.hpp"
#include "core/run.hpp"

namespace cp::inline anomaly {

/// A fitted detector. The lower a score, the odder the row.
class Scorer {
 public:
  virtual ~Scorer() = default;

  /// A row's score does not depend on which other rows are scored with it.
  virtual Run score(const Matrix& X, std::vector<double>& scores) const = 0;
};

/// The places of the `wanted` lowest values, ascending. Of equal values, the earlier are taken.
std::vector<int> lowest_places(const std::vector<double>& values, int wanted);

}  // namespace cp::inline anomaly
