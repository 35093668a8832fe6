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
/// The same for each k from 2 to 5.
Analysis silhouettes_analysis();
/// A fit's arguments, less the arrays, such as centres that were placed by hand.
Arguments without_starts(const Estimator& estimator, Arguments arguments);
/// The same, less all that holds for one k only.
Arguments for_any_k(const Estimator& estimator, Arguments arguments);
inline Arguments for_any_k(const Inquiry& inquiry) {
  return for_any_k(inquiry.estimator, inquiry.arguments);
}
/// A line at the fit's k, which sets it.
Guide count_guide(const Inquiry& inquiry);

/// Each point's distance to its `min_samples`-th nearest point, itself counting as the first,
/// sorted. The points under the line at eps are DBSCAN's core points.
Analysis k_distance_analysis();
/// The ball of radius eps round every point.
Analysis neighbourhoods_analysis();
Analysis condensed_tree_analysis();

/// Kernels adding up along one column, beside the normal of maximum likelihood.
Analysis density_analysis();
/// The shape of every kernel; and the density along one column for three bandwidths.
Analysis kernels_analysis();
Analysis bandwidths_analysis();
/// The edges of the densest regions that hold given shares of the probability.
Analysis contours_analysis();

/// The objective after each step, and the same for k-means in the words of EM.
Analysis descent_analysis();
Analysis em_analysis();
/// A small picture of each step, or of twelve that are evenly spread.
Analysis filmstrip_analysis();
/// The chances in one draw of k-means++.
Analysis seeding_analysis();
/// Every run of `n_init`.
Analysis starts_analysis();
Analysis mini_batch_analysis();

/// `indices` in ascending order of their `values`; of equal ones the lower comes first.
std::vector<int> ascending(const std::vector<double>& values, std::span<const int> indices);

/// A mixture keeps no labels, and is asked to predict them.
std::vector<int> fitted_labels(const Estimator& estimator, const Arguments& arguments,
                               Model& model);

}  // namespace cp::inline analysis
