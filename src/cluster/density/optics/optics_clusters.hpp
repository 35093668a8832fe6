#pragma once

#include <vector>

#include "cluster/density/optics/optics.hpp"

// Two ways to read clusters from the ordering of OPTICS.
namespace cp::inline cluster {

/// DBSCAN's clusters for an eps up to `max_eps`, except that a border point which comes before its
/// cluster in the ordering is noise. Reads no predecessors.
std::vector<int> cut_at_eps(const OpticsResult& optics, double eps);

struct XiOptions {
  /// The share by which reachability must fall or rise to be steep.
  double xi = 0;
  int min_samples = 0;
  int min_cluster_size = 0;
  bool predecessor_correction = true;
};

/// Positions in the ordering, both included.
struct Valley {
  int first = 0;
  int last = 0;
};

/// The valleys between a steep fall and a steep rise (figure 19 of the paper), each after those
/// that it contains. The correction is that of Schubert and Gertz, 2018.
Run find_valleys(const OpticsResult& optics, const XiOptions& options,
                 std::vector<Valley>& valleys);

/// A label for each valley that overlaps no earlier labelled one; noise elsewhere.
std::vector<int> label_valleys(const std::vector<int>& ordering,
                               const std::vector<Valley>& valleys);

}  // namespace cp::inline cluster
