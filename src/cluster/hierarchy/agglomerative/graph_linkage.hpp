#pragma once

#include "cluster/hierarchy/agglomerative/linkage.hpp"
#include "linalg/sparse.hpp"

// Agglomerative clustering in which only clusters that a graph links may merge, as scikit-learn has
// it. Ward and centroid linkage measure between whole clusters. The others know only the lengths of
// the links: a merged cluster's distance to a third combines those of its two halves, or is that of
// the one half that was linked. Memory is linear in the links. Time is O(links × log n) if clusters
// keep few neighbours, and O(n²) at worst. Heights need not ascend.
// Of equally close pairs, the one whose later cluster is the oldest merges first.
namespace cp::inline cluster {

/// As `link_clusters`. `graph` is symmetric and connected, and its values are not read.
Run link_along_graph(const Matrix& X, const SparseMatrix& graph, Linkage linkage, Metric metric,
                     std::vector<Edge>& edges);

}  // namespace cp::inline cluster
