#pragma once

#include <span>

#include "analysis/analysis.hpp"

// Evidence for choosing parameters (docs/using/diagnostics.md).
namespace cp::inline analysis {

void declare_diagnostics(Analyses& analyses);

/// Inertia, the mean silhouette, and BIC and AIC, of a new fit for each k.
Analysis elbow_analysis();
Analysis silhouette_analysis();
Analysis criteria_analysis();
/// Each point's silhouette, by cluster. Noise is left out.
Analysis silhouette_diagram_analysis();

/// Each point's distance to its `min_samples`-th nearest point, itself counting as the first,
/// sorted. The points under the line at eps are DBSCAN's core points.
Analysis k_distance_analysis();
Analysis condensed_tree_analysis();

/// Kernels adding up along one column, beside the normal of maximum likelihood.
Analysis density_analysis();
/// The edges of the densest regions that hold given shares of the probability.
Analysis contours_analysis();

/// The objective after each step, and the same for k-means in the words of EM.
Analysis descent_analysis();
Analysis em_analysis();
/// The chances in one draw of k-means++.
Analysis seeding_analysis();
/// Every run of `n_init`.
Analysis starts_analysis();
Analysis mini_batch_analysis();

/// `indices` in ascending order of their `values`; of equal ones the lower comes first.
std::vector<int> ascending(const std::vector<double>& values, std::span<const int> indices);

}  // namespace cp::inline analysis
