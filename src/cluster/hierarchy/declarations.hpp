#pragma once

#include <vector>

#include "cluster/hierarchy/cut.hpp"
#include "declaration/declaration.hpp"

namespace cp::inline cluster {

Estimator agglomerative_declaration();
Function linkage_declaration();
Estimator diana_declaration();
Estimator birch_declaration();

// What the estimators that build a whole tree and then cut it have in common.

Parameter cut_count_parameter();
Parameter cut_height_parameter();
std::vector<Output> tree_outputs();
/// Refuses anything but exactly one of `n_clusters` and `distance_threshold`.
void require_one_cut(const Record& arguments, int rows);
/// Cuts the tree where the arguments say, and sets `tree_outputs`.
CutTree cut_and_report(std::vector<Merge> merges, const Record& arguments, Model& model);
Record suggest_cut(const Record& arguments, const Record& chosen);

}  // namespace cp::inline cluster
