// The engine of the library, and of a playground once it needs more than the basic one has.
#include "analysis/applying/applying.hpp"
#include "analysis/choosing/overview.hpp"
#include "analysis/choosing/verdict/choose_k.hpp"
#include "analysis/describing/describing.hpp"
#include "analysis/diagnostics.hpp"
#include "analysis/exercises/by_hand.hpp"
#include "analysis/exercises/goal.hpp"
#include "analysis/explaining/dimensions.hpp"
#include "analysis/inspection.hpp"
#include "analysis/learning/learning.hpp"
#include "analysis/learning/segmentation.hpp"
#include "analysis/script/row_scores.hpp"
#include "analysis/script/script.hpp"
#include "cluster/density/dbscan/dbscan_pairs.hpp"
#include "declaration/families.hpp"
#include "spatial/pairs/screened_nearest.hpp"

namespace cp {

decltype(&screened_nearest) const spatial::kScreenedNearest = screened_nearest;
decltype(&dbscan_by_pairs) const cluster::kDbscanByPairs = dbscan_by_pairs;

void declare_edition(Catalogue& catalogue) {
  for (const auto declare :
       {declare_data_family, declare_tables_family, declare_centroid_family, declare_density_family,
        declare_kernel_family, declare_hierarchy_family, declare_mixture_family,
        declare_graph_family, declare_classify_family, declare_metrics_family,
        declare_linear_family, declare_manifold_family, declare_anomaly_family, declare_choose_k}) {
    declare(catalogue);
  }
}

void analysis::declare_analyses(Analyses& analyses) {
  declare_dimension_analyses(analyses);
  declare_describing(analyses);
  declare_diagnostics(analyses);
  analyses.push_back(overview_analysis());
  analyses.push_back(goal_analysis());
  analyses.push_back(goal_instance_analysis());
  // The picture on show, and the one that is being saved.
  for (const char* id : {"photo", "photo-strip"}) analyses.push_back(segmentation_analysis(id));
  analyses.push_back(row_scores_analysis());
  analyses.push_back(script_analysis());
  analyses.push_back(apply_analysis());
  analyses.push_back(saved_pipeline_analysis());
  declare_inspection(analyses);
  analyses.push_back(quiz_analysis());
  analyses.push_back(preprocessing_analysis());
  analyses.push_back(few_labels_analysis());
}

}  // namespace cp
