#pragma once

#include "protocol/messages.hpp"

namespace cp::inline pipeline {

/// The reducer through which the view "projection" shows a table with many columns: UMAP for
/// embeddings, and otherwise PCA. It is only for viewing. It has no id if the request has a reducer
/// or axes of its own, or if the columns are better seen as they are. `request` has its points.
Stage first_reducer(const FitRequest& request);

}  // namespace cp::inline pipeline
