#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/matrix.hpp"
#include "core/run.hpp"
#include "linalg/sparse.hpp"

namespace cp::inline cluster {

/// Symmetric weights between the rows of X, with 1 on the diagonal.
struct AffinityGraph {
  struct Links {
    std::span<const int> columns;
    const double* weights = nullptr;
  };

  /// Set if every pair is linked. `sparse.columns` then lists each column once.
  std::shared_ptr<const Matrix> dense;
  SparseMatrix sparse;

  int size() const { return dense ? dense->rows : sparse.size(); }
  /// In ascending order of column.
  Links links(int row) const;
};

/// Weighs each pair by exp(-gamma × distance²).
Run rbf_graph(const Matrix& X, double gamma, AffinityGraph& graph);

/// Weighs a pair by ½ for each of the two that is among the other's `neighbours` nearest rows.
/// A row is its own nearest.
Run neighbour_graph(const Matrix& X, int neighbours, AffinityGraph& graph);

/// I - D^(-1/2) W D^(-1/2), where W leaves out the diagonal and D holds its row sums.
struct Laplacian {
  /// Without the links that are lost to rounding at both their ends.
  SparseMatrix matrix;
  /// 0 for a row without links.
  std::vector<double> degrees;
};

Run normalised_laplacian(const AffinityGraph& graph, Laplacian& laplacian);

}  // namespace cp::inline cluster
