#include "analysis/diagnostics.hpp"

namespace cp {

void declare_diagnostics(Analyses& analyses) {
  for (const auto declare : {k_distance_analysis}) analyses.push_back(declare());
}

}  // namespace cp
