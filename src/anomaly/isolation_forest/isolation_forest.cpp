#include "anomaly/isolation_forest/isolation_forest.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <optional>

#include "core/pace.hpp"
#include "core/rows_between.hpp"
#include "spatial/search/kd_tree.hpp"

namespace cp::inline anomaly {
namespace {

using Node = IsolationForest::Node;

// With more columns, a box around nearby rows is too wide to follow cuts as one.
constexpr int kBoxedColumns = 4;
constexpr int kBlockRows = 48;
// Rows are grouped this many at a time, which keeps pauses short and the work in the cache.
constexpr int kBatchRows = 1 << 16;

/// Adjacent rows, with a box around them if one is known.
struct Block {
  int begin = 0;
  int end = 0;
  const double* low = nullptr;
  const double* high = nullptr;
};

// Several rows walk side by side, because each step waits for the one before.
template <int kLanes>
void walk_rows(const Node* nodes, int from, int levels, const double* x, int columns,
               double* paths) {
  int at[kLanes];
  std::fill_n(at, kLanes, from);
  for (int level = 0; level < levels; ++level) {
    for (int k = 0; k < kLanes; ++k) at[k] = nodes[at[k]].child(x + k * columns);
  }
  for (int k = 0; k < kLanes; ++k) paths[k] += nodes[at[k]].path;
}

// The whole block goes down as one until a cut passes through its box.
void add_paths(const Node* nodes, int at, int levels, const Matrix& X, const Block& block,
               double* paths) {
  for (; block.low != nullptr && levels > 0; --levels) {
    const int child = nodes[at].child(block.low);
    if (child != nodes[at].child(block.high)) break;
    at = child;
  }
  int i = block.begin;
  if (levels == 0) {
    for (const double path = nodes[at].path; i < block.end; ++i) paths[i] += path;
  }
  for (; i + 4 <= block.end; i += 4) walk_rows<4>(nodes, at, levels, X.row(i), X.cols, paths + i);
  for (; i < block.end; ++i) walk_rows<1>(nodes, at, levels, X.row(i), X.cols, paths + i);
}

std::vector<Block> leaf_blocks(const KdTree& tree) {
  std::vector<Block> blocks;
  for (int i = 0; i < count(tree.nodes()); ++i) {
    const KdTree::Node& node = tree.nodes()[i];
    if (node.is_leaf()) blocks.push_back({node.begin, node.end, tree.low(i), tree.high(i)});
  }
  return blocks;
}

Run sum_paths(const IsolationForest& forest, Matrix batch, double* sums) {
  std::vector<double> paths(batch.rows);
  std::vector<Block> blocks{{0, batch.rows}};
  std::optional<KdTree> tree;
  if (batch.cols <= kBoxedColumns) blocks = leaf_blocks(tree.emplace(batch, kBlockRows));
  const Matrix& rows = tree ? tree->points() : batch;
  const int height = forest.height();
  Pace pace;
  for (const int root : forest.roots) {
    for (const Block& block : blocks) {
      add_paths(forest.nodes.data(), root, height, rows, block, paths.data());
    }
    if (pace.due(1.0 * rows.rows * height)) co_yield Checkpoint{};
  }
  for (int i = 0; i < rows.rows; ++i) sums[tree ? tree->order()[i] : i] = paths[i];
}

}  // namespace

double usual_path(int rows) {
  if (rows <= 2) return rows - 1;
  return 2 * (std::log(rows - 1.0) + std::numbers::egamma) - 2 * (rows - 1.0) / rows;
}

int IsolationForest::height() const {
  return std::bit_width(static_cast<unsigned>(std::max(rows_, 2) - 1));
}

std::vector<int> IsolationForest::descent(int tree, const double* x) const {
  std::vector<int> passed{roots[tree]};
  while (nodes[passed.back()].left != passed.back()) {
    passed.push_back(nodes[passed.back()].child(x));
  }
  return passed;
}

Run IsolationForest::score(const Matrix& X, std::vector<double>& scores) const {
  scores.resize(X.rows);
  for (int first = 0; first < X.rows; first += kBatchRows) {
    const int rows = std::min(kBatchRows, X.rows - first);
    Matrix batch = rows_between(X, first, first + rows);
    co_await sum_paths(*this, std::move(batch), scores.data() + first);
  }
  // Summed as the paths are, so that rows that no tree can cut score exactly -0.5.
  double usual = 0;
  for (int tree = 0; tree < count(roots); ++tree) usual += usual_path(rows_);
  for (double& score : scores) score = usual == 0 ? -0.5 : -std::exp2(-score / usual);
}

}  // namespace cp::inline anomaly
