#pragma once

#include <vector>

#include "core/run.hpp"
#include "core/story.hpp"
#include "spatial/metric.hpp"

// DBSCAN (Ester, Kriegel, Sander and Xu, 1996), in linear memory. In the plane it joins the cells
// of a grid (Gunawan, 2013; de Berg, Gunawan and Roeloffzen, 2017); otherwise it grows clusters
// through a k-d tree that forgets claimed points. Both take near-linear time on dense data.
// Where that tree prunes too little, as in many columns, it screens each pair once instead.
// A point at exactly eps is a neighbour. Clusters are numbered by their first core row, and a
// border point that several reach joins the lowest. All this is as in scikit-learn.
namespace cp::inline cluster {

struct DbscanOptions {
  double eps = 0;
  int min_samples = 0;
  Metric metric;
  /// One a row, or empty.
  std::vector<double> weights;
};

struct DbscanResult {
  std::vector<int> labels;
  std::vector<Role> roles;
  int cluster_count = 0;
};

Run dbscan(const Matrix& X, const DbscanOptions& options, DbscanResult& result);

}  // namespace cp::inline cluster
