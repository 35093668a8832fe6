#include "pipeline/first_view.hpp"

#include "protocol/projection.hpp"
#include "reduce/manifold/umap/embedding_table.hpp"

namespace cp::inline pipeline {
namespace {

/// UMAP makes nothing of fewer rows, and more would be a long wait for a view that nobody chose.
constexpr int kLeastMappedRows = 50;
constexpr int kMostMappedRows = 120'000;

bool are_vectors(const Columns& columns) {
  return !columns.empty() &&
         std::ranges::count(columns, Column::Kind::vector, &Column::kind) == count(columns);
}

}  // namespace

Stage first_reducer(const FitRequest& request) {
  const FitSpec& spec = request.spec;
  const Matrix& X = request.points.matrix();
  const int rows = spec.trained > 0 ? std::min(spec.trained, X.rows) : X.rows;
  if (spec.view.view != kProjectionView || !spec.pipeline.reduce.id.empty() ||
      spec.view.has_axes() || X.cols < kManyColumns || rows < 3)
    return {};
  if (rows >= kLeastMappedRows && rows <= kMostMappedRows &&
      looks_like_embeddings(X, are_vectors(request.columns)))
    return {"umap", {{"metric", "cosine"}}};
  return {"pca", {{"n_components", 2}}};
}

}  // namespace cp::inline pipeline
