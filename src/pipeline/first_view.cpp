#include "pipeline/first_view.hpp"

#include "protocol/projection.hpp"

namespace cp::inline pipeline {

Stage first_reducer(const FitRequest& request) {
  const FitSpec& spec = request.spec;
  const Matrix& X = request.points.matrix();
  const int rows = spec.trained > 0 ? std::min(spec.trained, X.rows) : X.rows;
  if (spec.view.view != kProjectionView || !spec.pipeline.reduce.id.empty() ||
      spec.view.has_axes() || X.cols < kManyColumns || rows < 3)
    return {};
  return {"pca", {{"n_components", 2}}};
}

}  // namespace cp::inline pipeline
