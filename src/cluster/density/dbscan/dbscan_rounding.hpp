#pragma once

#include "cluster/density/dbscan/dbscan.hpp"

namespace cp::inline cluster {

/// Finds whether the labels would differ if the pairs that miss eps by no more than their
/// coordinates were rounded counted as neighbours. Large data is only probed for such pairs; that
/// is enough, because they come from lattices, which are full of them.
Run check_rounding(const Matrix& X, DbscanOptions options, const DbscanResult& result,
                   bool& matters);

}  // namespace cp::inline cluster
