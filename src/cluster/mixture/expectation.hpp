#pragma once

#include <functional>
#include <vector>

#include "cluster/mixture/mixture.hpp"
#include "core/run.hpp"
#include "parallel/shared.hpp"

// Passes over the data. They work on a small block of rows at a time, so that the responsibilities
// stay in the cache and are never all stored.
namespace cp::inline cluster {

/// Sums of powers of x - origin, weighted by one component's responsibilities.
struct Moments {
  Point origin;
  double size = 0;
  Point sum;
  /// The lower triangle, or the diagonal as one row.
  Matrix squares;

  Moments() = default;
  Moments(Point origin, int covariance_rows);
  auto fields() { return std::tie(origin, size, sum, squares); }
};

struct Expectation {
  std::vector<Moments> moments;
  /// Both are sums over the rows.
  double log_likelihood = 0;
  double entropy = 0;

  auto fields() { return std::tie(moments, log_likelihood, entropy); }
};

/// The E step, fused with the sums of the M step, which are added to `expectation.moments`.
/// Many rows are cut into parts, which are shared among the cores.
Run expect(Shared<Matrix> X, const Mixture& mixture, Expectation& expectation);

/// The same sums, for responsibilities that `share(row, component)` gives, in row-major order.
Run gather_moments(const Matrix& X, std::function<double(int, int)> share,
                   std::vector<Moments>& moments);

struct Posterior {
  /// The likeliest component of each row; of equals, the first.
  std::vector<int> labels;
  std::vector<double> log_densities;
  /// The responsibilities, if asked for.
  Matrix shares;
};

/// Reads only the components' means, whiteners and peaks.
Run find_posterior(const Matrix& X, const Mixture& mixture, bool with_shares, Posterior& posterior);

}  // namespace cp::inline cluster
