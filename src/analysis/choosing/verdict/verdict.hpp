#pragma once

#include <cstdint>

#include "analysis/choosing/verdict/gap.hpp"

// How many clusters there are, if any. The gap alone keeps rising on skewed or curved data, so it
// says only at which k there is structure; the valleys say how many groups that structure has.
namespace cp::inline analysis {

/// With fewer rows there is no verdict.
inline constexpr int kLeastVerdictRows = 10;
/// A verdict on a larger table comes from a sample, which is smaller unless k-means does the fits.
inline constexpr int kVerdictRows = 2000;
inline constexpr int kVerdictRowsOfAlgorithm = 500;

struct Verdict {
  enum class Kind : std::uint8_t {
    /// No k is tighter than in the references.
    none,
    /// Some k is, but the rows do not thin out between its clusters.
    uneven,
    /// The groups show only when there are more clusters than groups: they touch, or are not round.
    rough,
    /// A fit with this count has a valley between every two clusters.
    clear
  };
  Kind kind = Kind::none;
  int clusters = 1;
  /// The gap's own choice: the least k that is within one error of the highest gap.
  int gap_k = 1;

  const char* kind_name() const;
};

/// The gap that entry `i` must pass to be more than chance.
double chance_gap(const GapCurve& curve, int i);

Verdict judge(const GapCurve& curve);

}  // namespace cp::inline analysis
