#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "calls/portable_fit.hpp"

// The gap statistic of Tibshirani, Walther and Hastie (2001): how much tighter k clusters are in
// the data than in references, which are uniform in a box along its principal axes. The paper's box
// has the data's range; ours has exactly its variances, so the gap at k = 1 is 0, and a stray row
// does not stretch it. Cost: (1 + references) × `max_k` fits.
namespace cp::inline analysis {

struct GapOptions {
  /// It is lowered for few rows.
  int max_k = 20;
  int n_references = 10;
  /// The algorithm that makes the clusters, which takes a count; k-means if there is none.
  std::optional<PortableFit> algorithm;
};

/// Entry i is for k = i + 1.
struct GapCurve {
  /// The references' mean log of the sum of squares within clusters, less the data's.
  std::vector<double> gap;
  /// The references' standard deviation, times √(1 + 1 / references).
  std::vector<double> error;
  /// How many groups the data's k clusters form (valleys.hpp).
  std::vector<int> groups;
  /// The one-hot columns that were left out (measurements.hpp).
  int category_columns = 0;
  /// Whether no other column varies. The curve then ends at k = 1.
  bool flat = false;

  auto fields() { return std::tie(gap, error, groups, category_columns, flat); }
};

/// It looks at up to 20 principal components, and no more than one for five rows.
Run gap_curve(Matrix X, GapOptions options, RandomState& random, GapCurve& curve);

}  // namespace cp::inline analysis
