#pragma once

#include "protocol/records.hpp"

// The analysis `overview`. It answers with its request, and with a list of cells under the id of
// each of the algorithms.
namespace cp::inline protocol {

struct OverviewRequest {
  /// A list of ids.
  Value algorithms;
  double seed = 0;
  CP_RECORD(algorithms, seed)
  bool operator==(const OverviewRequest&) const = default;
};

/// One algorithm's result on one data set, with the parameters that were `chosen` for it.
struct OverviewCell {
  std::string data;
  Record chosen;
  Value X;
  Value labels;
  CP_RECORD(data, chosen, X, labels)
};

}  // namespace cp::inline protocol
