#include "linalg/eigen/lanczos.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/pace.hpp"
#include "core/random.hpp"
#include "linalg/vectors.hpp"

namespace cp::inline linalg {
namespace {

constexpr int kSpareVectors = 20;
/// Keeps the projected problem, which has no checkpoint, small.
constexpr int kMostPerSearch = 48;
/// The same for a search that solves it after every product.
constexpr double kMostSteps = 64;
/// Rounding errors follow a search's largest value, so much smaller ones wait for the next search.
constexpr double kWidestRange = 1e-4;
/// A missed eigenvector above the bar would make up at most this share of the leading estimate.
constexpr double kMissedShare = 1e-4;

class Lanczos {
 public:
  Lanczos(const SymmetricOperator& A, const LanczosOptions& options, LanczosResult& result)
      : A_(A), options_(options), result_(result), found_(result.pairs), n_(A.size) {}

  Run solve() {
    result_ = {.pairs = {.vectors = Matrix(0, n_)}};
    while (options_.count > 0 && room() > 0) {
      const int missing = options_.count - count(found_.values);
      if (missing <= 0 && !result_.converged) break;
      const double bar = missing > 0 ? kNoBar : found_.values[options_.count - 1];
      const int wanted = std::clamp(missing, 1, kMostPerSearch);
      co_await search(wanted, bar);
      if (ritz_.values[0] <= bar + options_.tolerance * magnitude()) break;
      for (int i = 0; i < trusted(wanted); ++i) keep(ritz_.values[i], basis_.row(i));
    }
    found_.values.resize(options_.count);
    found_.vectors.rows = options_.count;
    found_.vectors.data.resize(static_cast<std::size_t>(options_.count) * n_);
  }

  Run solve_dominant(const Point& start) {
    const int wanted = options_.count;
    const int capacity = static_cast<int>(std::min({options_.max_products, n_ - 1., kMostSteps}));
    result_ = {.pairs = {.vectors = Matrix(0, n_)}, .converged = false};
    basis_ = Matrix(capacity + 1, n_);
    projected_ = Matrix(capacity + 1, capacity + 1);
    basis_.set_row(0, start.data());
    if (orthonormalise(0) == 0) co_return;
    double spanned = 0;
    for (int size = 1; size <= capacity && !result_.converged; ++size) {
      extend(size - 1);
      co_yield Checkpoint{};
      estimate(size);
      const double gain = projected_(size - 1, size - 1);
      spanned += gain;
      // No direction outside the basis has more than all of them together.
      const double outside = 1 - spanned;
      const double least = ritz_.values[std::min(wanted, size) - 1];
      if (size >= wanted && least > kWidestRange * magnitude()) {
        const double next = size > wanted ? ritz_.values[wanted] : 0;
        // The most that a value can be which is not among the wanted estimates.
        const double rival = (next + outside) / 2 + std::hypot((next - outside) / 2, coupling_);
        result_.converged = rival < least && is_settled(wanted, kNoBar);
      }
      const bool hopeless = outside - (capacity - size) * gain > least;
      if (!result_.converged && (coupling_ == 0 || (size > 1 && hopeless))) co_return;
    }
    if (!result_.converged) co_return;
    co_await rotate(wanted);
    for (int i = 0; i < wanted; ++i) keep(ritz_.values[i], basis_.row(i));
  }

 private:
  static constexpr double kNoBar = -std::numeric_limits<double>::infinity();

  /// Leaves the leading estimates in `ritz_`, and their vectors in the first rows of `basis_`.
  Run search(int wanted, double bar) {
    const int capacity = std::min(room(), 2 * wanted + kSpareVectors);
    basis_ = Matrix(capacity + 1, n_);
    projected_ = Matrix(capacity + 1, capacity + 1);
    for (int i = 0; i < n_; ++i) basis_(0, i) = random_.uniform(-1, 1);
    orthonormalise(0);
    for (int size = 0;;) {
      do {
        extend(size++);
        const double vectors = size + options_.excluded.rows + found_.vectors.rows;
        if (pace_.due(A_.cost + 2 * vectors * n_)) co_yield Checkpoint{};
      } while (size < capacity && coupling_ > 0);
      estimate(size);
      const bool settled = is_settled(wanted, bar);
      if (!settled && products_ >= options_.max_products) result_.converged = false;
      if (settled || !result_.converged) {
        co_await rotate(trusted(wanted));
        co_return;
      }
      size = wanted + (capacity - wanted) / 3;
      co_await rotate(size);
      restart(size);
    }
  }

  /// Adds the part of A times basis vector j that is new.
  void extend(int j) {
    double* next = basis_.row(j + 1);
    A_.multiply(basis_.row(j), next);
    ++products_;
    const double length = std::sqrt(dot(next, next, n_));
    if (j > 0) add_scaled(next, -projected_(j, j - 1), basis_.row(j - 1), n_);
    projected_(j, j) = remove(basis_.row(j), next);
    coupling_ = orthonormalise(j + 1);
    // The basis then spans an invariant subspace, and its estimates are exact.
    if (coupling_ <= 1e-14 * length || j + 1 == room()) coupling_ = 0;
    projected_(j, j + 1) = projected_(j + 1, j) = coupling_;
  }

  double remove(const double* direction, double* from) const {
    const double along = dot(direction, from, n_);
    add_scaled(from, -along, direction, n_);
    return along;
  }

  /// Makes basis vector j orthogonal to all before it, and returns the length that is left.
  double orthonormalise(int j) {
    double* vector = basis_.row(j);
    double length = normalise(vector, n_);
    for (int pass = 0; pass < 3; ++pass) {
      for (int i = 0; i < j; ++i) remove(basis_.row(i), vector);
      for (int i = 0; i < found_.vectors.rows; ++i) remove(found_.vectors.row(i), vector);
      for (int i = 0; i < options_.excluded.rows; ++i) remove(options_.excluded.row(i), vector);
      const double left = normalise(vector, n_);
      length *= left;
      // Otherwise cancellation has magnified the rounding errors.
      if (left > 0.7) break;
    }
    return length;
  }

  void estimate(int size) {
    Matrix corner(size, size);
    for (int i = 0; i < size; ++i) corner.set_row(i, projected_.row(i));
    ritz_ = symmetric_eigenpairs(corner);
  }

  bool is_settled(int wanted, double bar) const {
    const double allowed =
        std::max(options_.tolerance * magnitude(), kMissedShare * (bar - ritz_.values[0]));
    for (int i = 0; i < trusted(wanted); ++i) {
      if (std::abs(residual(i)) > allowed) return false;
    }
    return true;
  }

  /// Replaces the first basis vectors by the leading estimates, a strip of columns at a time.
  Run rotate(int leading) {
    constexpr int kStrip = 256;
    const int size = ritz_.vectors.cols;
    for (int from = 0; from < n_; from += kStrip) {
      Matrix strip(leading, std::min(kStrip, n_ - from));
      for (int i = 0; i < leading; ++i) {
        for (int j = 0; j < size; ++j) {
          add_scaled(strip.row(i), ritz_.vectors(i, j), basis_.row(j) + from, strip.cols);
        }
      }
      for (int i = 0; i < leading; ++i) std::copy_n(strip.row(i), strip.cols, basis_.row(i) + from);
      if (pace_.due(leading * size * kStrip)) co_yield Checkpoint{};
    }
  }

  void restart(int size) {
    basis_.set_row(size, basis_.row(ritz_.vectors.cols));
    projected_ = Matrix(projected_.rows, projected_.cols);
    for (int i = 0; i < size; ++i) {
      projected_(i, i) = ritz_.values[i];
      projected_(i, size) = projected_(size, i) = residual(i);
    }
  }

  void keep(double value, const double* vector) {
    found_.values.push_back(value);
    found_.vectors.append_row(vector);
    for (int i = count(found_.values) - 1; i > 0 && found_.values[i - 1] < value; --i) {
      std::swap(found_.values[i - 1], found_.values[i]);
      std::swap_ranges(found_.vectors.row(i - 1), found_.vectors.row(i), found_.vectors.row(i));
    }
  }

  /// How many of the wanted estimates this search can get right.
  int trusted(int wanted) const {
    int leading = std::min(wanted, count(ritz_.values));
    const double least = kWidestRange * ritz_.values[0];
    while (leading > 1 && std::abs(ritz_.values[leading - 1]) < least) --leading;
    return leading;
  }

  int room() const { return n_ - options_.excluded.rows - found_.vectors.rows; }
  double residual(int i) const { return coupling_ * ritz_.vectors(i, ritz_.vectors.cols - 1); }
  double magnitude() const { return std::max(ritz_.values.front(), -ritz_.values.back()); }

  const SymmetricOperator& A_;
  const LanczosOptions& options_;
  LanczosResult& result_;
  Eigenpairs& found_;
  int n_;
  RandomState random_{0};
  Pace pace_;
  double products_ = 0;
  Matrix basis_;
  /// A in the coordinates of the basis, and its eigenpairs.
  Matrix projected_;
  Eigenpairs ritz_;
  /// The entry of A between the last basis vector and the next.
  double coupling_ = 0;
};

}  // namespace

Run largest_eigenpairs(const SymmetricOperator& A, const LanczosOptions& options,
                       LanczosResult& result) {
  Lanczos lanczos(A, options, result);
  co_await lanczos.solve();
}

Run dominant_eigenpairs(const SymmetricOperator& A, const Point& start,
                        const LanczosOptions& options, LanczosResult& result) {
  Lanczos lanczos(A, options, result);
  co_await lanczos.solve_dominant(start);
}

}  // namespace cp::inline linalg
