#include "spatial/nearest_centre.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "linalg/simd.hpp"
#include "spatial/pairs/screened_centres.hpp"

namespace cp::inline spatial {
namespace {

constexpr int kCellsBetweenCheckpoints = 1 << 21;

using Quad = int __attribute__((vector_size(16)));

// Candidates ascend, so the latest improvement has the highest number.
Quad improved(Quad nearest, int c, simd::Mask front, simd::Mask back) {
  const Quad nearer = __builtin_shufflevector(__builtin_bit_cast(Quad, front),
                                              __builtin_bit_cast(Quad, back), 0, 2, 4, 6);
  return __builtin_elementwise_max(nearest, nearer & c);
}

// The squared distances from four rows to a centre, each rounded as by `squared_distance`.
[[gnu::always_inline]] inline std::array<simd::Pair, 2> measure_four(FourRows x,
                                                                     const double* centre,
                                                                     int columns) {
  const int body = columns & ~3;
  std::array<simd::Pair, 2> totals;
  // Two rows at a time, because the sums of all four would not stay in registers.
  for (int half = 0; half < 2; ++half) {
    simd::Pair even[2]{};
    simd::Pair odd[2]{};
    const double* rows[] = {x[2 * half], x[2 * half + 1]};
#pragma nounroll
    for (const double* at = centre; at != centre + body; at += 4) {
      for (int r = 0; r < 2; ++r) {
        const simd::Pair first = simd::load(rows[r]) - simd::load(at);
        const simd::Pair second = simd::load(rows[r] + 2) - simd::load(at + 2);
        even[r] += first * first;
        odd[r] += second * second;
        rows[r] += 4;
      }
    }
    const simd::Pair a = even[0] + odd[0];
    const simd::Pair b = even[1] + odd[1];
    totals[half] = __builtin_shufflevector(a, b, 0, 2) + __builtin_shufflevector(a, b, 1, 3);
  }
#pragma nounroll
  for (int j = body; j < columns; ++j) {
    for (int half = 0; half < 2; ++half) {
      const simd::Pair gap = simd::Pair{x[2 * half][j], x[2 * half + 1][j]} - centre[j];
      totals[half] += gap * gap;
    }
  }
  return totals;
}

// Short rows would leave lanes idle, so each lane takes a point. The terms add up in the order of
// `squared_distance`, which makes ties fall the same way.
template <int kColumns>
void nearest_by_lanes(const double* points, int rows, const double* centres,
                      std::span<const int> candidates, int* labels) {
  for (int i = 0; i < rows; i += 4) {
    const int first = std::min(i, rows - 4);
    const double* x = points + first * kColumns;
    simd::Pair front[kColumns];
    simd::Pair back[kColumns];
    for (int j = 0; j < kColumns; ++j) {
      front[j] = simd::Pair{x[j], x[kColumns + j]};
      back[j] = simd::Pair{x[2 * kColumns + j], x[3 * kColumns + j]};
    }
    simd::Pair front_least = simd::splat(HUGE_VAL);
    simd::Pair back_least = front_least;
    Quad nearest{};
    for (const int c : candidates) {
      simd::Pair front_sum;
      simd::Pair back_sum;
      for (int j = 0; j < kColumns; ++j) {
        const simd::Pair centre = simd::splat(centres[c * kColumns + j]);
        const simd::Pair a = front[j] - centre;
        const simd::Pair b = back[j] - centre;
        front_sum = j == 0 ? a * a : front_sum + a * a;
        back_sum = j == 0 ? b * b : back_sum + b * b;
      }
      nearest = improved(nearest, c, front_sum < front_least, back_sum < back_least);
      front_least = simd::min(front_least, front_sum);
      back_least = simd::min(back_least, back_sum);
    }
    std::memcpy(labels + first, &nearest, sizeof nearest);
  }
}

void nearest_by_screen(const double* points, int rows, const Matrix& centres, int* labels) {
  ScreenedCentres screened(centres, {});
  Screen row(screened.origin(), 1);
  for (int i = 0; i < rows; ++i, points += centres.cols) {
    row.set(0, points);
    labels[i] = screened.nearest(row, 0, points).centre;
  }
}

}  // namespace

[[gnu::noinline]] NearestOfFour nearest_of_four(const FourRows& rows, const Matrix& centres,
                                                std::span<const int> candidates) {
  const simd::Pair far = simd::splat(HUGE_VAL);
  simd::Pair least[] = {far, far};
  simd::Pair second[] = {far, far};
  Quad nearest{};
  for (const int c : candidates) {
    const auto totals = measure_four(rows, centres.row(c), centres.cols);
    nearest = improved(nearest, c, totals[0] < least[0], totals[1] < least[1]);
    for (int half = 0; half < 2; ++half) {
      second[half] = simd::min(second[half], simd::max(least[half], totals[half]));
      least[half] = simd::min(least[half], totals[half]);
    }
  }
  NearestOfFour found;
  std::memcpy(found.centres, &nearest, sizeof nearest);
  std::memcpy(found.least, least, sizeof least);
  std::memcpy(found.second, second, sizeof second);
  return found;
}

void nearest_among(const double* points, int rows, const Matrix& centres,
                   std::span<const int> candidates, int* labels) {
  const int columns = centres.cols;
  if (rows >= 4 && columns <= 3) {
    constexpr decltype(&nearest_by_lanes<1>) kKernels[] = {nearest_by_lanes<1>, nearest_by_lanes<2>,
                                                           nearest_by_lanes<3>};
    kKernels[columns - 1](points, rows, centres.data.data(), candidates, labels);
    return;
  }
  // Rows that are far apart make long runs through memory, which are fetched sooner.
  const int part = (rows + 3) / 4;
  for (int i = 0; i < part; ++i) {
    const auto row = [=](int r) { return std::min(r * part + i, rows - 1); };
    FourRows x;
    for (int r = 0; r < 4; ++r) x[r] = points + row(r) * columns;
    const NearestOfFour found = nearest_of_four(x, centres, candidates);
    for (int r = 0; r < 4; ++r) labels[row(r)] = found.centres[r];
  }
}

Run find_nearest_centres(const Matrix& X, const Matrix& centres, std::vector<int>& labels) {
  std::vector<int> all(centres.rows);
  std::iota(all.begin(), all.end(), 0);
  labels.resize(X.rows);
  // Fewer rows would not repay screening the centres.
  constexpr int kLeastScreened = 32;
  const bool screens =
      ScreenedCentres::pays(centres.rows, centres.cols) && X.rows >= kLeastScreened;
  const int stride = std::max(screens ? kLeastScreened : 4,
                              (screens ? 8 : 1) * kCellsBetweenCheckpoints / count(centres.data));
  for (int i = 0; i < X.rows; i += stride) {
    if (i > 0) co_yield Checkpoint{};
    const int rows = std::min(stride, X.rows - i);
    if (screens) {
      nearest_by_screen(X.row(i), rows, centres, &labels[i]);
    } else {
      nearest_among(X.row(i), rows, centres, all, &labels[i]);
    }
  }
}

std::vector<int> nearest_centres(const Matrix& X, const Matrix& centres) {
  std::vector<int> labels;
  find_nearest_centres(X, centres, labels).finish();
  return labels;
}

}  // namespace cp::inline spatial
