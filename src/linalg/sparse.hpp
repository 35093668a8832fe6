#pragma once

#include <vector>

#include "core/matrix.hpp"
#include "core/run.hpp"

namespace cp::inline linalg {

/// A square matrix in compressed rows: row i has the entries from `starts[i]` to `starts[i + 1]`.
struct SparseMatrix {
  std::vector<int> starts{0};
  std::vector<int> columns;
  std::vector<double> values;

  int size() const { return count(starts) - 1; }
  /// Adds an entry to the row that is being built.
  void append(int column, double value);
  void end_row() { starts.push_back(count(columns)); }
  /// Sets y to Ax.
  void multiply(const double* x, double* y) const;
};

Run transpose(const SparseMatrix& A, SparseMatrix& result);
/// A + Aᵀ, but with `mutual_share` times the sum where both have an entry.
Run add_transpose(const SparseMatrix& A, double mutual_share, SparseMatrix& result);
/// AᵀA.
Run sparse_gram(const SparseMatrix& A, SparseMatrix& result);

/// The rows of a symmetric matrix, grouped by the connected pieces of its graph.
struct Pieces {
  /// Piece p has the rows from `order[starts[p]]` to `order[starts[p + 1] - 1]`. Pieces come in the
  /// order of their lowest rows.
  std::vector<int> starts{0};
  /// Within a piece, breadth first from a far end and then reversed, which keeps the entries near
  /// the diagonal (after Cuthill and McKee 1969).
  std::vector<int> order;

  int size() const { return count(starts) - 1; }
};

Run find_pieces(const SparseMatrix& A, Pieces& pieces);

}  // namespace cp::inline linalg
