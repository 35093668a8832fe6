#pragma once

#include "protocol/records.hpp"

namespace cp::inline protocol {

/// A generator or a model as it ran, for a script or a table of results.
struct StageRun {
  std::string id;
  Record parameters;
  Value labels;
  /// One for each label, or none.
  Value cluster_names;
  CP_RECORD(id, parameters, labels, cluster_names)
};

}  // namespace cp::inline protocol
