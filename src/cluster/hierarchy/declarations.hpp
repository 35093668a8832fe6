#pragma once

#include <vector>

#include "cluster/hierarchy/cut.hpp"
#include "declaration/declaration.hpp"

namespace cp::inline cluster {

// What the estimators that build a whole tree and then cut it have in common.

/// The two nodes that each merge joins, a row each.
inline constexpr Attribute<Value> kChildren{"children_"};

/// What `linkage` says, for an estimator with `has::linkage`.
struct LinkageChoice {
  std::string name;
};

Parameter cut_count_parameter();
Parameter cut_height_parameter();
std::vector<Output> tree_outputs();
/// Refuses anything but exactly one of `n_clusters` and `distance_threshold`.
void require_one_cut(const Arguments& arguments, int rows);
/// Cuts the tree where the arguments say, and sets `tree_outputs`.
/// With `undo_all_above`, a threshold undoes as many merges as lie at or above it, wherever they
/// come.
CutTree cut_and_report(std::vector<Merge> merges, const Arguments& arguments, Model& model,
                       bool undo_all_above = false);
Record suggest_cut(const Arguments& arguments, const Record& chosen);

}  // namespace cp::inline cluster
