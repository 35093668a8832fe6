#include "spatial/search/kd_tree.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/pace.hpp"
#include "spatial/distance.hpp"
#include "spatial/paced_sort.hpp"

namespace cp::inline spatial {
namespace {

// Midpoint splits are quicker to make and to search, but only medians bound the depth.
constexpr int kMidpointDepth = 32;
// Longer rows are read whole, and moved only if they must be.
constexpr int kMostShortColumns = 16;
// So many long rows choose a split.
constexpr int kSampled = 48;

double median(const Matrix& points, int begin, int end, int column) {
  std::vector<double> values(end - begin);
  for (int i = begin; i < end; ++i) values[i - begin] = points(i, column);
  const auto middle = values.begin() + count(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

}  // namespace

KdTree::KdTree(Matrix X, int leaf_size) {
  build(std::move(X), leaf_size).finish();
}

Run KdTree::build(Matrix X, int leaf_size) {
  leaf_size_ = leaf_size;
  points_ = std::move(X);
  order_.resize(points_.rows);
  std::iota(order_.begin(), order_.end(), 0);
  nodes_.assign(1, {0, points_.rows});
  boxes_ = Matrix(1, 2 * points_.cols);
  Pace pace;
  for (std::vector<std::pair<int, int>> waiting(1); !waiting.empty();) {
    const auto [node, depth] = waiting.back();
    waiting.pop_back();
    const auto [begin, end, unused] = nodes_[node];
    if (split(node, depth)) {
      for (const int side : {1, 0}) waiting.emplace_back(nodes_[node].left + side, depth + 1);
    } else if (is_pile(node)) {
      co_await paced_sort(std::span(order_).subspan(begin, end - begin));
    }
    pace.add(end - begin, points_.cols);
    if (pace.due()) co_yield Checkpoint{};
  }
  for (int node = count(nodes_) - 1; node >= 0 && points_.cols > kMostShortColumns; --node) {
    if (!nodes_[node].is_leaf()) join_boxes(node);
  }
}

void KdTree::join_boxes(int node) {
  const int left = nodes_[node].left;
  for (int j = 0; j < points_.cols; ++j) {
    boxes_(node, j) = std::min(low(left)[j], low(left + 1)[j]);
    boxes_(node, points_.cols + j) = std::max(high(left)[j], high(left + 1)[j]);
  }
}

// Around every `stride`th band of its rows.
void KdTree::fit_box(int node, int stride) {
  const Node range = nodes_[node];
  double* box = boxes_.row(node);
  const int columns = points_.cols;
  const int band = columns > kMostShortColumns ? 8 : range.size();
  int j = 0;
  for (int first = range.begin; first < range.end; first += band * stride) {
    const double* rows = points_.row(first);
    const double* lows = first == range.begin ? rows : box;
    const double* highs = first == range.begin ? rows : box + columns;
    const int cells = std::min(band, range.end - first) * columns;
    for (j = 0; j + 2 <= columns; j += 2) {
      simd::Pair least = simd::load(lows + j);
      simd::Pair most = simd::load(highs + j);
      for (int at = j; at < cells; at += columns) {
        least = simd::min(least, simd::load(rows + at));
        most = simd::max(most, simd::load(rows + at));
      }
      simd::store(box + j, least);
      simd::store(box + columns + j, most);
    }
  }
  if (j == columns) return;
  // Scalar minima would branch.
  simd::Pair least = simd::splat(points_(range.begin, j));
  simd::Pair most = least;
  for (int i = range.begin + 1; i < range.end; ++i) {
    least = simd::min(least, simd::splat(points_(i, j)));
    most = simd::max(most, simd::splat(points_(i, j)));
  }
  box[j] = least[0];
  box[columns + j] = most[0];
}

// Moves the rows below the pivot to the front. It swaps every short row, so that no branch
// mispredicts.
int KdTree::partition(int begin, int end, int column, double pivot) {
  double* data = points_.data.data();
  int* order = order_.data();
  if (points_.cols > kMostShortColumns) {
    while (begin < end) {
      if (points_(begin, column) < pivot) {
        ++begin;
      } else if (points_(--end, column) < pivot) {
        std::swap_ranges(points_.row(begin), points_.row(begin + 1), points_.row(end));
        std::swap(order[begin++], order[end]);
      }
    }
    return begin;
  }
  return with_columns(points_.cols, [=](auto columns) {
    int middle = begin;
    for (int i = begin; i < end; ++i) {
      const bool below = data[i * columns + column] < pivot;
      for (int j = 0; j < columns; ++j)
        std::swap(data[i * columns + j], data[middle * columns + j]);
      std::swap(order[i], order[middle]);
      middle += below ? 1 : 0;
    }
    return middle;
  });
}

// Fits the box of a node, and gives it children unless it is a leaf.
bool KdTree::split(int node, int depth) {
  const auto [begin, end, unused] = nodes_[node];
  const bool is_sampled = points_.cols > kMostShortColumns && end - begin > leaf_size_;
  fit_box(node, is_sampled ? std::max(1, (end - begin) / kSampled) : 1);
  if (end - begin <= leaf_size_) return false;
  if (is_sampled && std::equal(low(node), low(node) + points_.cols, high(node))) fit_box(node, 1);
  int widest = 0;
  for (int j = 1; j < points_.cols; ++j) {
    if (high(node)[j] - low(node)[j] > high(node)[widest] - low(node)[widest]) widest = j;
  }
  const double least = low(node)[widest];
  const double most = high(node)[widest];
  if (least == most) return false;

  const double pivot =
      depth < kMidpointDepth ? std::midpoint(least, most) : median(points_, begin, end, widest);
  const int middle = partition(begin, end, widest, std::max(pivot, std::nextafter(least, most)));
  nodes_[node].left = count(nodes_);
  nodes_.push_back({begin, middle});
  nodes_.push_back({middle, end});
  boxes_.rows += 2;
  boxes_.data.resize(boxes_.data.size() + 2 * boxes_.cols);
  return true;
}

}  // namespace cp::inline spatial
