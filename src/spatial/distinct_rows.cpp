#include "spatial/distinct_rows.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/pace.hpp"

namespace cp::inline spatial {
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

// `slots` is a hash table of places in `distinct`, and its size a power of two.
[[gnu::noinline]] void merge_rows(const Matrix& X, const std::vector<double>& weights, int begin,
                                  int end, std::vector<int>& slots, WeightedRows& distinct) {
  const std::uint32_t mask = slots.size() - 1;
  for (int i = begin; i < end; ++i) {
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
}

}  // namespace

Run find_distinct_rows(const Matrix& X, const std::vector<double>& weights,
                       WeightedRows& distinct) {
  distinct = {Matrix(0, X.cols), {}, std::vector<int>(X.rows, -1)};
  distinct.rows.data.reserve(X.data.size());
  std::vector<int> slots(std::bit_ceil(2U * X.rows), -1);
  for (int begin = 0; begin < X.rows; begin += kTurnsBetweenCheckpoints) {
    if (begin > 0) co_yield Checkpoint{};
    merge_rows(X, weights, begin, std::min(begin + kTurnsBetweenCheckpoints, X.rows), slots,
               distinct);
  }
}

WeightedRows distinct_rows(const Matrix& X, const std::vector<double>& weights) {
  WeightedRows distinct;
  find_distinct_rows(X, weights, distinct).finish();
  return distinct;
}

}  // namespace cp::inline spatial
