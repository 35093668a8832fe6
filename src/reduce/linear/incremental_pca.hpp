#pragma once

#include "data/scaling.hpp"
#include "reduce/linear/pca.hpp"

// PCA a batch at a time (Ross, Lim, Lin and Yang 2008). The kept axes, scaled by their singular
// values, stand in for all earlier rows, so an update costs one decomposition of
// (axes + batch + 1) rows. What lay along the dropped axes is forgotten.
namespace cp::inline reduce {

struct IncrementalPca {
  ColumnMoments moments;
  /// Its variances are those of the kept axes only.
  PcaResult axes;
};

/// `n_components` is the same for every batch, and at most the columns and the first batch's rows.
Run add_batch(const Matrix& batch, int n_components, IncrementalPca& state);

}  // namespace cp::inline reduce
