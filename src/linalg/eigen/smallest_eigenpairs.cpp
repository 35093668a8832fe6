#include "linalg/eigen/smallest_eigenpairs.hpp"

#include <algorithm>

#include "linalg/envelope.hpp"

namespace cp::inline linalg {
namespace {

/// Few searches on the matrix itself need fewer products.
constexpr double kFewestProducts = 50;
/// The multiplications a row that keep one Lanczos vector orthogonal.
constexpr double kUpkeep = 50;

/// Where a matrix's entries lie once its rows and columns are reordered.
struct Profile {
  std::vector<int> place;
  std::vector<int> first;
  double entries = 0;
  double factorisation_cost = 0;
};

Profile profile_of(const SparseMatrix& A, const std::vector<int>& order) {
  Profile profile{std::vector<int>(A.size()), std::vector<int>(A.size())};
  for (int i = 0; i < A.size(); ++i) profile.place[order[i]] = i;
  for (int i = 0; i < A.size(); ++i) {
    int first = i;
    for (int e = A.starts[order[i]]; e < A.starts[order[i] + 1]; ++e) {
      first = std::min(first, profile.place[A.columns[e]]);
    }
    profile.first[i] = first;
    const double width = i - first + 1;
    profile.entries += width;
    profile.factorisation_cost += width * width / 2;
  }
  return profile;
}

Envelope shifted_envelope(const SparseMatrix& A, const Profile& profile, double shift) {
  Envelope envelope(profile.first);
  for (int row = 0; row < A.size(); ++row) {
    const int i = profile.place[row];
    envelope(i, i) = shift;
    for (int e = A.starts[row]; e < A.starts[row + 1]; ++e) {
      const int j = profile.place[A.columns[e]];
      if (j <= i) envelope(i, j) += A.values[e];
    }
  }
  return envelope;
}

Run search_directly(const SparseMatrix& A, const LanczosOptions& options, LanczosResult& result) {
  const auto negated = [&A](const double* x, double* y) {
    A.multiply(x, y);
    for (int i = 0; i < A.size(); ++i) y[i] = -y[i];
  };
  const SymmetricOperator product{A.size(), negated, 2.0 * count(A.values)};
  co_await largest_eigenpairs(product, options, result);
  for (double& value : result.pairs.values) value = -value;
}

Run search_inverse(const SparseMatrix& A, const Profile& profile, double shift,
                   const LanczosOptions& options, LanczosResult& result) {
  Envelope envelope = shifted_envelope(A, profile, shift);
  co_await envelope.factorise();
  std::vector<double> reordered(A.size());
  const auto solve = [&](const double* x, double* y) {
    for (int i = 0; i < A.size(); ++i) reordered[profile.place[i]] = x[i];
    envelope.solve(reordered.data());
    for (int i = 0; i < A.size(); ++i) y[i] = reordered[profile.place[i]];
  };
  const SymmetricOperator product{A.size(), solve, 2 * profile.entries};
  co_await largest_eigenpairs(product, options, result);
  for (double& value : result.pairs.values) value = 1 / value - shift;
}

}  // namespace

Run smallest_eigenpairs(const SparseMatrix& A, const std::vector<int>& order, double max_bytes,
                        LanczosOptions options, LanczosResult& result, double shift) {
  const Profile profile = profile_of(A, order);
  if (profile.entries * sizeof(double) > max_bytes) {
    co_await search_directly(A, options, result);
    co_return;
  }
  const double most_products = options.max_products;
  const double product_cost = 3.0 * count(A.values) + kUpkeep * A.size();
  options.max_products = std::min(most_products, profile.factorisation_cost / product_cost);
  if (options.max_products >= kFewestProducts) {
    co_await search_directly(A, options, result);
    if (result.converged) co_return;
  }
  // More would only be spent on values that differ by rounding.
  options.max_products = std::min(most_products, 300.0 + 40.0 * options.count);
  co_await search_inverse(A, profile, shift, options, result);
}

}  // namespace cp::inline linalg
