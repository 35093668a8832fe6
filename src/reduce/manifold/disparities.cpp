#include "reduce/manifold/disparities.hpp"

#include <cmath>

#include "core/pace.hpp"
#include "linalg/dense.hpp"
#include "spatial/distance.hpp"
#include "spatial/paced_sort.hpp"

namespace cp::inline reduce {

Run Disparities::start(const Matrix& dissimilarities) {
  const int n = dissimilarities.rows;
  co_await make_zeros(n, n, table_);
  pairs_.clear();
  pairs_.reserve(n * (n - 1) / 2);
  Pace pace;
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < i; ++j) {
      if (dissimilarities(i, j) > 0) pairs_.push_back({dissimilarities(i, j), i, j});
    }
    if (pace.due(4 * i)) co_yield Checkpoint{};
  }
  co_await paced_sort(std::span(pairs_));
  std::vector<Pool> singles;
  singles.reserve(pairs_.size());
  for (const Pair& pair : pairs_) singles.push_back({pair.dissimilarity, 1});
  co_await fill_table(singles);
}

Run Disparities::follow(const Matrix& embedding) {
  std::vector<Pool> pools;
  Pool pool;
  for (int i = 0; i < count(pairs_); ++i) {
    const auto [dissimilarity, row, column] = pairs_[i];
    pool.total +=
        std::sqrt(squared_distance(embedding.row(row), embedding.row(column), embedding.cols));
    ++pool.size;
    if (i % kTurnsBetweenCheckpoints == 0) co_yield Checkpoint{};
    if (i + 1 < count(pairs_) && pairs_[i + 1].dissimilarity == dissimilarity) continue;
    for (; !pools.empty() && pools.back().mean() >= pool.mean(); pools.pop_back())
      pool = {pool.total + pools.back().total, pool.size + pools.back().size};
    pools.push_back(std::exchange(pool, {}));
  }
  co_await fill_table(pools);
}

Run Disparities::fill_table(const std::vector<Pool>& pools) {
  double squares = 0;
  for (const Pool& pool : pools) squares += pool.total * pool.mean();
  const double scale = squares > 0 ? std::sqrt(table_.rows * (table_.rows - 1.0) / 2 / squares) : 0;
  int next = 0;
  for (const Pool& pool : pools) {
    const double disparity = scale * pool.mean();
    for (const int end = next + pool.size; next < end; ++next) {
      table_(pairs_[next].row, pairs_[next].column) = disparity;
      if (next % kTurnsBetweenCheckpoints == 0) co_yield Checkpoint{};
    }
  }
}

}  // namespace cp::inline reduce
