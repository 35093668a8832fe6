#include "analysis/diagnostics.hpp"

#include "analysis/choosing/verdict/verdict_analysis.hpp"
#include "spatial/search/neighbours.hpp"

namespace cp::inline analysis {

void declare_diagnostics(Analyses& analyses) {
  for (const auto declare :
       {k_distance_analysis, condensed_tree_analysis, density_analysis, elbow_analysis,
        criteria_analysis, silhouette_analysis, verdict_analysis, silhouette_diagram_analysis,
        contours_analysis, descent_analysis, seeding_analysis, starts_analysis, em_analysis,
        mini_batch_analysis, silhouettes_analysis, neighbourhoods_analysis, kernels_analysis,
        bandwidths_analysis, filmstrip_analysis}) {
    analyses.push_back(declare());
  }
}

std::vector<int> ascending(const std::vector<double>& values, std::span<const int> indices) {
  std::vector<Neighbour> pairs;
  pairs.reserve(indices.size());
  for (const int index : indices) pairs.push_back({values[index], index});
  std::sort(pairs.begin(), pairs.end());
  std::vector<int> sorted;
  sorted.reserve(pairs.size());
  for (const Neighbour& pair : pairs) sorted.push_back(pair.row);
  return sorted;
}

}  // namespace cp::inline analysis
