#pragma once

#include <memory>

#include "anomaly/detector_story.hpp"
#include "anomaly/elliptic_envelope/scatter.hpp"
#include "core/random.hpp"

// The minimum covariance determinant, by Fast-MCD (Rousseeuw and Van Driessen 1999): the scatter
// of the h rows that lie tightest. A C-step fits again to the h rows nearest the present scatter,
// in O(n d²), and never raises the determinant. Above 500 rows the starts are tried on parts of the
// data. Of equally near rows the lower is kept, and of equal determinants the earlier start.
namespace cp::inline anomaly {

struct McdOptions {
  /// h, from 1 to the number of rows.
  int kept = 1;
  bool assume_centered = false;
  bool keep_trace = false;
};

struct McdCandidate {
  struct Step {
    Scatter scatter;
    /// It was fitted to `kept` of `rows` rows.
    int kept = 0;
    int rows = 0;
  };

  Scatter scatter;
  /// The rows that it was fitted to.
  std::vector<int> support;
  /// If asked for: its start, and each C-step since.
  std::vector<Step> trace;
};

struct McdResult {
  McdCandidate raw;
  /// Fitted to all rows that the raw scatter finds plausible, and scaled to be right for a normal
  /// distribution. Left empty, with `support`, if the raw covariance is zero.
  Scatter scatter;
  std::vector<int> support;
};

/// `X` has two rows or more.
Run fit_min_cov_det(const Matrix& X, McdOptions options, RandomState& random, McdResult& result);

std::unique_ptr<Prelude> envelope_prelude(std::shared_ptr<const Matrix> X, McdResult result);

}  // namespace cp::inline anomaly
