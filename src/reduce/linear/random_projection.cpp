#include "reduce/linear/random_projection.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/pace.hpp"
#include "linalg/eigen/singular.hpp"
#include "linalg/products.hpp"
#include "reduce/linear/binomial.hpp"

namespace cp::inline reduce {
namespace {

/// A random number takes about as long as this many multiplications.
constexpr double kDrawCost = 30;

// `size` distinct numbers below `end`. The method follows their ratio as scikit-learn's does,
// because each uses the random stream differently.
std::vector<int> draw_distinct(int end, int size, RandomState& random) {
  const double ratio = 1. * size / end;
  std::vector<int> drawn;
  if (ratio <= 0.01) {
    std::vector<bool> taken(end);
    while (count(drawn) < size) {
      const int candidate = static_cast<int>(random.randint(end));
      if (!taken[candidate]) drawn.push_back(candidate);
      taken[candidate] = true;
    }
  } else if (ratio < 0.99) {
    drawn = random.permutation(end);
    drawn.resize(size);
  } else {
    drawn.resize(size);
    std::iota(drawn.begin(), drawn.end(), 0);
    for (int next = size; next < end; ++next) {
      const int place = static_cast<int>(random.randint(next + 1));
      if (place < size) drawn[place] = next;
    }
  }
  return drawn;
}

}  // namespace

double safe_dimensions(double rows, double eps) {
  return rows > 1 ? std::floor(4 * std::log(rows) / (eps * eps / 2 - eps * eps * eps / 3)) : 0;
}

Run draw_gaussian(RandomState& random, Matrix& components) {
  const double deviation = 1 / std::sqrt(components.rows);
  Pace pace;
  for (double& entry : components.data) {
    entry = random.normal(0, deviation);
    if (pace.due(kDrawCost)) co_yield Checkpoint{};
  }
}

Run draw_sparse(double density, RandomState& random, Matrix& components) {
  const int d = components.cols;
  Pace pace;
  // All places are drawn before any sign.
  std::vector<int> places;
  for (int i = 0; i < components.rows; ++i) {
    const int size = density < 1 ? binomial(random, d, density) : d;
    for (const int j : draw_distinct(d, size, random)) places.push_back(i * d + j);
    if (pace.due(kDrawCost * d)) co_yield Checkpoint{};
  }
  const double magnitude = std::sqrt(1 / density) / std::sqrt(components.rows);
  for (const int place : places) {
    components.data[place] = binomial(random, 1, 0.5) == 1 ? magnitude : -magnitude;
    if (pace.due(kDrawCost)) co_yield Checkpoint{};
  }
}

Matrix apply_projection(const Matrix& X, const Matrix& components) {
  const auto zeros = static_cast<double>(std::ranges::count(components.data, 0.));
  if (zeros < 0.85 * count(components.data)) return projected(X, {}, components);

  std::vector<int> columns;
  std::vector<double> entries;
  std::vector<int> ends;
  for (int a = 0; a < components.rows; ++a) {
    for (int j = 0; j < X.cols; ++j) {
      if (components(a, j) == 0) continue;
      columns.push_back(j);
      entries.push_back(components(a, j));
    }
    ends.push_back(count(columns));
  }
  Matrix product(X.rows, components.rows);
  // Rows go side by side, to share the reading of the entries. The last repeats to fill its group.
  constexpr int kGroup = 4;
  for (int first = 0; first < X.rows; first += kGroup) {
    int rows[kGroup];
    for (int r = 0; r < kGroup; ++r) rows[r] = std::min(first + r, X.rows - 1);
    for (int a = 0, at = 0; a < product.cols; ++a) {
      double sums[kGroup] = {};
      for (const int end = ends[a]; at < end; ++at) {
        for (int r = 0; r < kGroup; ++r) sums[r] += entries[at] * X(rows[r], columns[at]);
      }
      for (int r = 0; r < kGroup; ++r) product(rows[r], a) = sums[r];
    }
  }
  return product;
}

Run pseudo_inverse(const Matrix& A, Matrix& inverse) {
  const Point zero;
  SingularPairs pairs;
  co_await singular_pairs(A, zero, std::min(A.rows, A.cols), pairs);
  // With A = U S Vᵀ, the inverse is V S⁻² (A V)ᵀ.
  Matrix images;
  co_await project_rows(A, zero, pairs.vectors, images);
  const double rounding = std::max(A.rows, A.cols) * std::numeric_limits<double>::epsilon();
  Matrix scaled(A.cols, pairs.vectors.rows);
  for (int a = 0; a < scaled.cols; ++a) {
    if (pairs.values[a] <= rounding * rounding * pairs.values[0]) continue;
    for (int j = 0; j < A.cols; ++j) scaled(j, a) = pairs.vectors(a, j) / pairs.values[a];
  }
  co_await project_rows(scaled, zero, images, inverse);
}

}  // namespace cp::inline reduce
