#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/matrix.hpp"
#include "core/run.hpp"
#include "linalg/sparse.hpp"
#include "spatial/metric.hpp"

namespace cp::inline cluster {

/// Symmetric weights between the rows of X. Every row is linked to itself, which counts for
/// nothing.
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

/// scikit-learn's kernels, but for `rbf`.
struct AffinityKernel {
  enum class Kind : std::uint8_t { laplacian, chi2, linear, cosine, polynomial, sigmoid };
  Kind kind = Kind::laplacian;
  double gamma = 1;
  double degree = 3;
  double coef0 = 1;

  double between(const double* a, const double* b, int columns) const;
};

/// Of square, symmetric weights.
AffinityGraph dense_graph(Matrix weights);

Run kernel_weights(const Matrix& X, AffinityKernel kernel, Matrix& weights);

/// Weighs each pair by exp(-gamma × distance²).
Run rbf_graph(const Matrix& X, double gamma, AffinityGraph& graph);

/// Weighs a pair by ½ for each of the two that is among the other's `neighbours` nearest rows.
/// A row is its own nearest.
Run neighbour_graph(const Matrix& X, int neighbours, AffinityGraph& graph, Metric metric = {});

/// I - D^(-1/2) W D^(-1/2), where W leaves out the diagonal and D holds its row sums.
struct Laplacian {
  /// Without the links that are lost to rounding at both their ends.
  SparseMatrix matrix;
  /// 0 for a row without links.
  std::vector<double> degrees;
};

Run normalised_laplacian(const AffinityGraph& graph, Laplacian& laplacian);

}  // namespace cp::inline cluster
