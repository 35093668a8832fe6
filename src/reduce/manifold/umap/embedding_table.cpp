#include "reduce/manifold/umap/embedding_table.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "linalg/vectors.hpp"

namespace cp::inline reduce {

bool looks_like_embeddings(const Matrix& X, bool are_vectors) {
  constexpr int kLeastColumns = 48;
  constexpr int kLeastVectorColumns = 16;
  constexpr int kSampledRows = 50;
  if (X.cols < (are_vectors ? kLeastVectorColumns : kLeastColumns)) return false;
  const auto row = [&](int i) { return std::span(X.row(i), X.cols); };
  for (int i = 0; i < X.rows; ++i) {
    if (std::ranges::all_of(row(i), [](double x) { return x == 0; })) return false;
  }
  bool are_unit = true;
  bool are_signed = true;
  for (int i = 0; i < X.rows; i += std::max(X.rows / kSampledRows, 1)) {
    const auto negatives = std::ranges::count_if(row(i), [](double x) { return x < 0; });
    are_signed = are_signed && 5 * negatives >= X.cols && 5 * (X.cols - negatives) >= X.cols;
    are_unit = are_unit && std::abs(dot(X.row(i), X.row(i), X.cols) - 1) < 0.02;
  }
  return are_vectors || are_unit || are_signed;
}

}  // namespace cp::inline reduce
