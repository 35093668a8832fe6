#pragma once

#include "analysis/analysis.hpp"

namespace cp::inline analysis {

/// `verdict`: are there clusters? Its first note says how many the points have, and its second how
/// well those of the fit survive resampling. The others say what it assumes.
Analysis verdict_analysis();

/// The caption of the silhouette's chart, which advises its best k only if there are clusters. It
/// adds to the inquiry's memo.
Run advise_on_silhouette(const Inquiry& inquiry, int best_k, Message& caption);

}  // namespace cp::inline analysis
