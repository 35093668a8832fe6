#pragma once

#include <memory>
#include <optional>

#include "core/story.hpp"
#include "linalg/sparse.hpp"
#include "reduce/manifold/classical_scaling.hpp"
#include "spatial/search/neighbours.hpp"

// Isomap (Tenenbaum, de Silva and Langford 2000): classical scaling of the shortest paths through
// the neighbour graph. Memory is O(n²), and time is near that on a surface of few dimensions.
// Of equally near neighbours, the lower row is linked. As in scikit-learn, every two separate
// pieces of the graph are joined at their nearest points.
namespace cp::inline reduce {

struct IsomapOptions {
  /// Below the number of rows.
  int n_neighbors = 5;
  /// At most the number of rows.
  int n_components = 2;
  Metric metric;
  /// If set, links all rows that are this near, instead of `n_neighbors`.
  std::optional<double> radius;
};

struct IsomapResult {
  /// The lengths of the links, those between pieces included.
  SparseMatrix graph;
  /// Before they were joined.
  int pieces = 1;
  std::shared_ptr<const Matrix> geodesics;
  ClassicalScaling scaling;
};

Run isomap(const Matrix& X, const IsomapOptions& options, IsomapResult& result);

/// The places of new points, whose paths begin with one of their `links`. Each has at least one.
Matrix isomap_transform(const SparseMatrix& links, const Matrix& geodesics,
                        const ClassicalScaling& scaling);

std::unique_ptr<Story> isomap_story(std::shared_ptr<const Matrix> X, const IsomapOptions& options,
                                    const IsomapResult& result);

}  // namespace cp::inline reduce
