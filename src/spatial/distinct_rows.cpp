#include "spatial/distinct_rows.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace cp {
namespace {

std::uint32_t hash_row(const double* row, int columns) {
  constexpr std::uint64_t kMixer = 0x9e3779b97f4a7c15;
  std::uint64_t hash = 0;
  for (int j = 0; j < columns; ++j) {
    // Adding 0 turns -0 into 0, which it equals.
    hash ^= std::bit_cast<std::uint64_t>(row[j] + 0.0);
    hash = (hash ^ (hash >> 32U)) * kMixer;
  }
  return ((hash ^ (hash >> 32U)) * kMixer) >> 32U;
}

}  // namespace

WeightedRows distinct_rows(const Matrix& X, const std::vector<double>& weights) {
  WeightedRows distinct{Matrix(0, X.cols), {}, std::vector<int>(X.rows, -1)};
  distinct.rows.data.reserve(X.data.size());
  const std::uint32_t mask = std::bit_ceil(2U * X.rows) - 1;
  std::vector<int> slots(mask + 1, -1);
  for (int i = 0; i < X.rows; ++i) {
    const double weight = weights.empty() ? 1 : weights[i];
    if (weight == 0) continue;
    const double* row = X.row(i);
    std::uint32_t slot = hash_row(row, X.cols) & mask;
    while (slots[slot] >= 0 && !std::equal(row, row + X.cols, distinct.rows.row(slots[slot]))) {
      slot = (slot + 1) & mask;
    }
    if (slots[slot] >= 0) {
      distinct.weights[slots[slot]] += weight;
    } else {
      slots[slot] = distinct.rows.rows;
      distinct.rows.append_row(row);
      distinct.weights.push_back(weight);
    }
    distinct.merged_into[i] = slots[slot];
  }
  return distinct;
}

}  // namespace cp
