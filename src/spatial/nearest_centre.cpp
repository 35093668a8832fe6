#include "spatial/nearest_centre.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "spatial/distance.hpp"

namespace cp {
namespace {

constexpr int kCellsBetweenCheckpoints = 1 << 21;

// Short rows would leave lanes idle, so each lane takes a point. The terms add up in the order of
// `squared_distance`, which makes ties fall the same way.
template <int kColumns>
void nearest_by_lanes(const double* points, int rows, const double* centres,
                      std::span<const int> candidates, int* labels) {
  using Quad = int __attribute__((vector_size(16)));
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
      const Quad nearer =
          __builtin_shufflevector(__builtin_bit_cast(Quad, front_sum < front_least),
                                  __builtin_bit_cast(Quad, back_sum < back_least), 0, 2, 4, 6);
      // Candidates ascend, so the latest improvement has the highest number.
      nearest = __builtin_elementwise_max(nearest, nearer & c);
      front_least = simd::min(front_least, front_sum);
      back_least = simd::min(back_least, back_sum);
    }
    std::memcpy(labels + first, &nearest, sizeof nearest);
  }
}

}  // namespace

void nearest_among(const double* points, int rows, const Matrix& centres,
                   std::span<const int> candidates, int* labels) {
  const int columns = centres.cols;
  if (rows >= 4 && columns <= 3) {
    constexpr decltype(&nearest_by_lanes<1>) kKernels[] = {nearest_by_lanes<1>, nearest_by_lanes<2>,
                                                           nearest_by_lanes<3>};
    kKernels[columns - 1](points, rows, centres.data.data(), candidates, labels);
    return;
  }
  for (int i = 0; i < rows; ++i) {
    // As integers the distances keep their order, and the least is picked without a branch.
    std::int64_t least = INT64_MAX;
    int nearest = 0;
    for (const int c : candidates) {
      const auto distance = std::bit_cast<std::int64_t>(
          squared_distance(points + i * columns, centres.row(c), columns));
      nearest = distance < least ? c : nearest;
      least = std::min(least, distance);
    }
    labels[i] = nearest;
  }
}

Run find_nearest_centres(const Matrix& X, const Matrix& centres, std::vector<int>& labels) {
  std::vector<int> all(centres.rows);
  std::iota(all.begin(), all.end(), 0);
  labels.resize(X.rows);
  const int stride = std::max(4, kCellsBetweenCheckpoints / count(centres.data));
  for (int i = 0; i < X.rows; i += stride) {
    if (i > 0) co_yield Checkpoint{};
    nearest_among(X.row(i), std::min(stride, X.rows - i), centres, all, labels.data() + i);
  }
}

std::vector<int> nearest_centres(const Matrix& X, const Matrix& centres) {
  std::vector<int> labels;
  find_nearest_centres(X, centres, labels).finish();
  return labels;
}

}  // namespace cp
