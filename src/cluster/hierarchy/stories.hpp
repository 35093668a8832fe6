#pragma once

#include <memory>
#include <vector>

#include "cluster/hierarchy/agglomerative/linkage.hpp"
#include "cluster/hierarchy/birch.hpp"
#include "cluster/hierarchy/cut.hpp"
#include "cluster/hierarchy/diana.hpp"
#include "core/story.hpp"

namespace cp::inline cluster {

/// `edges` are those that `tree` was made from.
std::unique_ptr<Story> agglomerative_story(std::shared_ptr<const Matrix> X, Linkage linkage,
                                           Metric metric, std::vector<Edge> edges, CutTree tree);

std::unique_ptr<Story> diana_story(std::shared_ptr<const Matrix> X, std::vector<DianaSplit> splits,
                                   CutTree tree);

/// `groups` has the label of each subcluster of `tree`, and `labels` that of each row.
std::unique_ptr<Story> birch_story(std::shared_ptr<const Matrix> X, const FeatureTree& tree,
                                   std::vector<Insertion> insertions, std::vector<int> groups,
                                   std::vector<int> labels);

}  // namespace cp::inline cluster
