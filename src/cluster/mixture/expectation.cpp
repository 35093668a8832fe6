#include "cluster/mixture/expectation.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/pace.hpp"
#include "linalg/vector_math.hpp"
#include "linalg/vectors.hpp"
#include "parallel/tasks.hpp"

namespace cp::inline cluster {
namespace {

using simd::load;
using simd::Pair;
using simd::store;

/// The kernels take this many rows at a time.
constexpr int kStride = 8;
/// From this many columns, diagonal covariances read the rows of X where they lie.
constexpr int kLongRow = 16;
/// Shares below e to this power count as 0, which keeps slow subnormal numbers out of the sums.
constexpr double kLeastLogShare = -300;
/// Keeps a row finite when its distance to every component overflows.
constexpr double kLeastLogDensity = -1e300;

/// Adds to `sums` the products of `x` with the first `rows` rows of A, over an even `length`.
void add_dots(const double* x, const Matrix& A, int rows, int length, double* sums) {
  // Rows that are taken together share the loads of x.
  constexpr int kTogether = 6;
  int b = 0;
  for (; b + kTogether <= rows; b += kTogether) {
    const double* first = A.row(b);
    const int pitch = A.cols;
    Pair totals[kTogether] = {};
    for (int i = 0; i < length; i += 2) {
      for (int r = 0; r < kTogether; ++r) totals[r] += load(x + i) * load(first + r * pitch + i);
    }
    for (int r = 0; r < kTogether; ++r) sums[b + r] += simd::sum(totals[r]);
  }
  for (; b < rows; ++b) sums[b] += dot(x, A.row(b), length);
}

double row_cost(int columns, int components, int covariance_rows) {
  return 2.0 * components * (columns * (covariance_rows + 2.0) + 10);
}

/// The squared distances of four rows from a diagonal component's mean, in standard deviations.
std::array<Pair, 2> measure_four(const double* const (&rows)[4], const Component& component) {
  const double* mean = component.mean.data();
  const double* whitener = component.whitener.row(0);
  const int columns = component.whitener.cols;
  Pair sums[4] = {};
#pragma nounroll
  for (int j = 0; j + 2 <= columns; j += 2) {
    for (int r = 0; r < 4; ++r) {
      const Pair along = load(whitener + j) * (load(rows[r] + j) - load(mean + j));
      sums[r] += along * along;
    }
  }
  std::array<Pair, 2> totals;
  for (int half = 0, last = columns - 1; half < 2; ++half) {
    totals[half] = Pair{simd::sum(sums[2 * half]), simd::sum(sums[2 * half + 1])};
    if (columns % 2 == 0) continue;
    const Pair cells{rows[2 * half][last], rows[2 * half + 1][last]};
    const Pair along = whitener[last] * (cells - mean[last]);
    totals[half] += along * along;
  }
  return totals;
}

void add_row(const double* x, double share, Moments& moments) {
  const double* origin = moments.origin.data();
  double* __restrict sum = moments.sum.data();
  double* __restrict squares = moments.squares.row(0);
  for (int j = 0, columns = moments.squares.cols; j < columns; ++j) {
    const double offset = x[j] - origin[j];
    sum[j] += share * offset;
    squares[j] += share * offset * offset;
  }
  moments.size += share;
}

/// Some adjacent rows of X. Its matrices have a column for each of them.
class Block {
 public:
  Block(const Matrix& X, int components, int covariance_rows)
      : X_(X),
        by_rows_(covariance_rows == 1 && X.cols >= kLongRow),
        end_(X.rows),
        row_cost_(row_cost(X.cols, components, covariance_rows)),
        capacity_(kStride * static_cast<int>(std::clamp(4e6 / (row_cost_ * kStride), 1.0, 16.0))),
        points_(by_rows_ ? 0 : X.cols, capacity_),
        offsets_(points_.rows, capacity_),
        shares_(components, capacity_),
        peaks_(capacity_),
        totals_(capacity_),
        scratch_(capacity_) {}

  /// Comes before the first `next`.
  void keep_within(int begin, int end) {
    begin_ = begin;
    end_ = end;
  }

  /// Moves on to the next rows, if there are any.
  bool next() {
    begin_ += size_;
    size_ = std::min(capacity_, end_ - begin_);
    padded_ = (size_ + kStride - 1) / kStride * kStride;
    for (int j = 0; j < points_.rows; ++j) {
      double* column = points_.row(j);
      for (int i = 0; i < size_; ++i) column[i] = X_(begin_ + i, j);
    }
    return size_ > 0;
  }

  int begin() const { return begin_; }
  int size() const { return size_; }
  double cost() const { return row_cost_ * size_; }
  double& share(int i, int component) { return shares_(component, i); }
  double log_density(int i) const { return peaks_[i] + std::log(totals_[i]); }

  /// Sets the responsibilities, and returns their sum weighted by log(density / highest density).
  double share_out(const Mixture& mixture) {
    std::fill(peaks_.begin(), peaks_.end(), kLeastLogDensity);
    std::fill(totals_.begin(), totals_.end(), 0);
    std::fill(scratch_.begin(), scratch_.end(), 0);
    for (int c = 0; c < shares_.rows; ++c) set_log_densities(mixture[c], shares_.row(c));
    for (int c = 0; c < shares_.rows; ++c) exponentiate(shares_.row(c));
    double* const totals = totals_.data();
    for (int i = 0, end = padded_; i < end; i += 2) {
      const Pair factor = 1 / load(totals + i);
      for (int c = 0; c < shares_.rows; ++c) store(&shares_(c, i), factor * load(&shares_(c, i)));
      store(&scratch_[i], factor * load(&scratch_[i]));
    }
    double weighted = 0;
    for (int i = 0; i < size_; ++i) weighted += scratch_[i];
    return weighted;
  }

  void add_to(Expectation& expectation, const Mixture& mixture) {
    const double weighted = share_out(mixture);
    // Each total is from 1 to the number of components, so a product of 16 cannot overflow.
    double log_totals = 0;
    double peaks = 0;
    for (int from = 0; from < size_; from += 16) {
      double product = 1;
      for (int i = from; i < std::min(from + 16, size_); ++i) {
        product *= totals_[i];
        peaks += peaks_[i];
      }
      log_totals += std::log(product);
    }
    expectation.log_likelihood += peaks + log_totals;
    expectation.entropy += log_totals - weighted;
    add_to(expectation.moments);
  }

  void add_to(std::vector<Moments>& moments) {
    for (int c = 0; c < shares_.rows; ++c) {
      std::fill(shares_.row(c) + size_, shares_.row(c) + padded_, 0);
      add_moments(shares_.row(c), moments[c]);
    }
  }

 private:
  void set_offsets(const Point& origin) {
    for (int j = 0; j < points_.rows; ++j) {
      const double* from = points_.row(j);
      double* to = offsets_.row(j);
      const Pair centre = simd::splat(origin[j]);
      for (const double* end = from + padded_; from < end; from += kStride, to += kStride) {
        for (int lane = 0; lane < kStride; lane += 2) store(to + lane, load(from + lane) - centre);
      }
    }
  }

  void set_log_densities(const Component& component, double* out) {
    if (by_rows_) return set_log_densities_by_rows(component, out);
    set_offsets(component.mean);
    const int columns = offsets_.rows;
    const int pitch = capacity_;
    const bool diagonal = component.whitener.rows == 1;
    const double* const whitener = component.whitener.row(0);
    const double* const offsets = offsets_.row(0);
    const Pair log_peak = simd::splat(component.log_peak);
    double* const peaks = peaks_.data();
    for (int i = 0, end = padded_; i < end; i += kStride) {
      Pair squared[kStride / 2] = {};
      for (int a = 0; a < columns; ++a) {
        const double* weights = diagonal ? whitener : whitener + a * columns;
        const double* offset = offsets + a * pitch + i;
        Pair along[kStride / 2];
        for (int p = 0; p < kStride / 2; ++p) along[p] = weights[a] * load(offset + 2 * p);
        for (int b = diagonal ? -1 : a - 1; b >= 0; --b) {
          offset -= pitch;
          for (int p = 0; p < kStride / 2; ++p) along[p] += weights[b] * load(offset + 2 * p);
        }
        for (int p = 0; p < kStride / 2; ++p) squared[p] += along[p] * along[p];
      }
      for (int p = 0; p < kStride / 2; ++p)
        store_log_density(log_peak, squared[p], out + i + 2 * p, peaks + i + 2 * p);
    }
  }

  void set_log_densities_by_rows(const Component& component, double* out) {
    const Pair log_peak = simd::splat(component.log_peak);
    for (int i = 0; i < padded_; i += 4) {
      const double* rows[4];
      for (int r = 0; r < 4; ++r) rows[r] = X_.row(begin_ + std::min(i + r, size_ - 1));
      const std::array<Pair, 2> squared = measure_four(rows, component);
      for (int p = 0; p < 2; ++p)
        store_log_density(log_peak, squared[p], out + i + 2 * p, &peaks_[i + 2 * p]);
    }
  }

  static void store_log_density(Pair log_peak, Pair squared, double* out, double* peaks) {
    const Pair value = simd::max(simd::splat(kLeastLogDensity), log_peak - 0.5 * squared);
    store(out, value);
    store(peaks, simd::max(load(peaks), value));
  }

  void exponentiate(double* values) {
    const double* const peaks = peaks_.data();
    double* const totals = totals_.data();
    double* const weighted = scratch_.data();
    for (int i = 0, end = padded_; i < end; i += 2) {
      const Pair below = load(values + i) - load(peaks + i);
      const Pair least = simd::splat(kLeastLogShare);
      const Pair share = below < least ? Pair{} : simd::exp(simd::max(below, least));
      store(values + i, share);
      store(totals + i, load(totals + i) + share);
      store(weighted + i, load(weighted + i) + share * below);
    }
  }

  void add_moments(const double* shares, Moments& moments) {
    // In many columns most shares are 0.
    for (int i = 0; by_rows_ && i < size_; ++i) {
      if (shares[i] != 0) add_row(X_.row(begin_ + i), shares[i], moments);
    }
    if (by_rows_) return;
    set_offsets(moments.origin);
    const bool diagonal = moments.squares.rows == 1;
    double* const weighted = scratch_.data();
    for (int a = 0; a < offsets_.rows; ++a) {
      const double* offsets = offsets_.row(a);
      Pair size{};
      Pair sum{};
      Pair square{};
      for (int i = 0, end = padded_; i < end; i += 2) {
        const Pair product = load(shares + i) * load(offsets + i);
        store(weighted + i, product);
        size += load(shares + i);
        sum += product;
        square += product * load(offsets + i);
      }
      if (a == 0) moments.size += simd::sum(size);
      moments.sum[a] += simd::sum(sum);
      moments.squares(diagonal ? 0 : a, a) += simd::sum(square);
      if (!diagonal) add_dots(weighted, offsets_, a, padded_, moments.squares.row(a));
    }
  }

  const Matrix& X_;
  bool by_rows_;
  int end_;
  double row_cost_;
  int capacity_;
  int begin_ = 0;
  int size_ = 0;
  /// `size_` rounded up to the stride. The extra columns hold finite leftovers.
  int padded_ = 0;
  Matrix points_;
  Matrix offsets_;
  Matrix shares_;
  /// For each row, its highest log density, and the sum of its densities relative to that.
  std::vector<double> peaks_;
  std::vector<double> totals_;
  std::vector<double> scratch_;
};

void record(Block& block, int components, Posterior& posterior) {
  for (int i = 0; i < block.size(); ++i) {
    const int row = block.begin() + i;
    int best = 0;
    for (int c = 0; c < components; ++c) {
      if (block.share(i, c) > block.share(i, best)) best = c;
      if (!posterior.shares.empty()) posterior.shares(row, c) = block.share(i, c);
    }
    posterior.labels[row] = best;
    posterior.log_densities[row] = block.log_density(i);
  }
}

Run add_blocks(Block& block, const Mixture& mixture, Expectation& expectation) {
  Pace pace;
  while (block.next()) {
    block.add_to(expectation, mixture);
    if (pace.due(block.cost())) co_yield Checkpoint{};
  }
}

/// Each task takes an equal part of the rows.
struct ExpectationParts {
  Shared<Matrix> X;
  Mixture mixture;
  /// Those of the moments, a row each.
  Matrix origins;
  int parts = 0;
  using Result = Expectation;

  auto fields() { return std::tie(X, mixture, origins, parts); }

  Run run(int part, Expectation& expectation) const {
    const int covariance_rows = mixture[0].whitener.rows;
    for (int c = 0; c < origins.rows; ++c)
      expectation.moments.emplace_back(origins.point(c), covariance_rows);
    const auto start = [&](int at) { return static_cast<int>(1.0 * X->rows * at / parts); };
    Block block(*X, count(mixture), covariance_rows);
    block.keep_within(start(part), start(part + 1));
    co_await add_blocks(block, mixture, expectation);
  }
};

void add(const Expectation& part, Expectation& whole) {
  whole.log_likelihood += part.log_likelihood;
  whole.entropy += part.entropy;
  for (int c = 0; c < count(whole.moments); ++c) {
    const Moments& from = part.moments[c];
    Moments& to = whole.moments[c];
    to.size += from.size;
    add_scaled(to.sum.data(), 1, from.sum.data(), count(to.sum));
    add_scaled(to.squares.row(0), 1, from.squares.row(0), count(to.squares.data));
  }
}

}  // namespace

Moments::Moments(Point origin, int covariance_rows)
    : origin(std::move(origin)), sum(this->origin.size()), squares(covariance_rows, count(sum)) {}

Run expect(Shared<Matrix> X, const Mixture& mixture, Expectation& expectation) {
  constexpr double kMostParts = 16;
  const int covariance_rows = mixture[0].whitener.rows;
  const double work = X->rows * row_cost(X->cols, count(mixture), covariance_rows) / 6;
  // A part takes a few milliseconds, and has so many rows that its sums are cheap to pass on.
  const int parts = static_cast<int>(std::min({kMostParts, work / 2e6, X->rows / 500.0}));
  if (parts < 2) {
    Block block(*X, count(mixture), covariance_rows);
    co_await add_blocks(block, mixture, expectation);
    co_return;
  }
  ExpectationParts job{X, mixture, Matrix(0, X->cols), parts};
  for (const Moments& moments : expectation.moments) job.origins.append_row(moments.origin.data());
  Run run = run_tasks(job, {.count = parts, .work = work, .later_work = 3 * work},
                      [&](int /*task*/, Expectation& part) { add(part, expectation); });
  // One round's progress is not the fit's.
  while (run.advance()) co_yield Checkpoint{};
}

Run gather_moments(const Matrix& X, std::function<double(int, int)> share,
                   std::vector<Moments>& moments) {
  Pace pace;
  for (Block block(X, count(moments), moments[0].squares.rows); block.next();) {
    for (int i = 0; i < block.size(); ++i) {
      for (int c = 0; c < count(moments); ++c) block.share(i, c) = share(block.begin() + i, c);
    }
    block.add_to(moments);
    if (pace.due(block.cost())) co_yield Checkpoint{};
  }
}

Run find_posterior(const Matrix& X, const Mixture& mixture, bool with_shares,
                   Posterior& posterior) {
  posterior = {std::vector<int>(X.rows), std::vector<double>(X.rows),
               Matrix(with_shares ? X.rows : 0, count(mixture))};
  Pace pace;
  for (Block block(X, count(mixture), mixture[0].whitener.rows); block.next();) {
    block.share_out(mixture);
    record(block, count(mixture), posterior);
    if (pace.due(block.cost())) co_yield Checkpoint{};
  }
}

}  // namespace cp::inline cluster
