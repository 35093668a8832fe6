#include "cluster/centroid/merged_rows.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace cp {
namespace {

// This many rows, spread over the matrix, show whether rows repeat.
constexpr int kTrialRows = 4096;

std::uint32_t hash_row(const double* x, int columns) {
  std::uint64_t hash = 0;
  for (int j = 0; j < columns; ++j) {
    hash ^= std::bit_cast<std::uint64_t>(x[j]);
    hash = (hash ^ (hash >> 32U)) * 0x9e3779b97f4a7c15U;
  }
  return hash >> 32U;
}

MergedRows merge(const Matrix& X, Weights weights, int stride) {
  const int rows = X.rows / stride;
  const int bits = std::bit_width(static_cast<unsigned>(rows + rows / 2));
  std::vector<int> slots(std::size_t{1} << bits, -1);
  std::vector<int> first_rows;
  MergedRows merged{.point_of_row = std::vector<int>(rows)};
  for (int i = 0; i < rows; ++i) {
    const double* x = X.row(i * stride);
    std::uint32_t slot = hash_row(x, X.cols) >> (32 - bits);
    while (slots[slot] >= 0 && !std::equal(x, x + X.cols, X.row(first_rows[slots[slot]]))) {
      slot = (slot + 1) & (slots.size() - 1);
    }
    if (slots[slot] < 0) {
      slots[slot] = count(first_rows);
      first_rows.push_back(i * stride);
      merged.weights.push_back(0);
    }
    merged.point_of_row[i] = slots[slot];
    merged.weights[slots[slot]] += weight_of(weights, i * stride);
  }
  merged.points = take_rows(X, first_rows);
  return merged;
}

}  // namespace

std::optional<MergedRows> merge_equal_rows(const Matrix& X, Weights weights) {
  if (X.rows < 4 * kTrialRows) return std::nullopt;
  const MergedRows trial = merge(X, weights, X.rows / kTrialRows);
  if (trial.points.rows > 0.99 * count(trial.point_of_row)) return std::nullopt;
  return merge(X, weights, 1);
}

}  // namespace cp
