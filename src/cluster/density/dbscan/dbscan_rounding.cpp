#include "cluster/density/dbscan/dbscan_rounding.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace cp::inline cluster {
namespace {

// How many distances the search for near misses may compute.
constexpr int kBudget = 100'000;

/// An eps that takes in the near misses that could change a label, or 0 if there are none.
double forgiving_eps(const Matrix& X, const DbscanOptions& options, const DbscanResult& result) {
  const Radius radius(options.metric, options.eps, X.cols);
  const int others = std::min(X.rows, kBudget / 16);
  const int stride = std::max(1, others * others / kBudget);
  double widest = 0;
  for (int i = 0; i < others; i += stride) {
    double size = options.eps;
    for (int j = 0; j < X.cols; ++j) size += std::abs(X(i, j));
    const double eps = options.eps + 2 * DBL_EPSILON * size;
    const double limit = options.metric.to_reduced(eps);
    for (int other = 0; other < others; ++other) {
      if (options.metric.reduced(X.row(i), X.row(other), X.cols) > limit) continue;
      const bool settled = result.roles[i] == Role::core && result.roles[other] == Role::core &&
                           result.labels[i] == result.labels[other];
      if (!settled && !radius.holds(X.row(i), X.row(other), X.cols)) widest = std::max(widest, eps);
    }
  }
  return widest;
}

}  // namespace

Run check_rounding(const Matrix& X, DbscanOptions options, const DbscanResult& result,
                   bool& matters) {
  matters = false;
  if (!options.metric.is_norm()) co_return;
  options.eps = forgiving_eps(X, options, result);
  if (options.eps == 0) co_return;
  DbscanResult forgiving;
  co_await dbscan(X, options, forgiving);
  matters = forgiving.labels != result.labels;
}

}  // namespace cp::inline cluster
