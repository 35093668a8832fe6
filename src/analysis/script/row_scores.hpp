#pragma once

#include "analysis/analysis.hpp"

namespace cp::inline analysis {

/// For an exported table: `roles` and `scores`, one a point, and the `kind` of score.
Analysis row_scores_analysis();

/// The mean of each cluster's rows.
Matrix cluster_means(const Matrix& X, const std::vector<int>& labels);
/// NaN for a label that has none of the `means`, such as noise.
double distance_to_mean(const double* point, const Matrix& means, int label);
/// The role of a point that is known only by its label: an index into `ROLES` of
/// web/jobs/export_rows.ts.
int exported_role(int label, bool detected);

}  // namespace cp::inline analysis
