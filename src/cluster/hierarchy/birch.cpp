#include "cluster/hierarchy/birch.hpp"

#include <algorithm>
#include <cmath>

#include "core/message.hpp"
#include "core/validate.hpp"
#include "spatial/distance.hpp"

namespace cp::inline cluster {
namespace {

// The columns of an entry. Scatter is the sum of squared distances to the mean, and is only kept in
// leaves. The link is a child node, or in a leaf the subcluster's number.
constexpr int kCount = 0;
constexpr int kScatter = 1;
constexpr int kLink = 2;
constexpr int kMean = 3;

// Only nodes of two or three entries can stack up like this, and each level costs a node a point.
constexpr int kMostLevels = 200;

double squared_gap(const Matrix& entries, int a, int b) {
  return squared_distance(entries.row(a) + kMean, entries.row(b) + kMean, entries.cols - kMean);
}

// The entry whose mean is nearest, and its squared distance. Lanes choose without branching.
std::pair<int, double> nearest_entry(const Matrix& entries, const double* x) {
  return with_columns(entries.cols - kMean, [&](auto columns) {
    const auto mean = [&](int i) { return entries.data.data() + i * (kMean + columns) + kMean; };
    simd::Pair least = simd::splat(kInfinity);
    simd::Pair nearest{};
    simd::Pair places{0, 1};
    for (int i = 0; i < entries.rows; i += 2, places += 2) {
      const simd::Pair pair =
          squared_distances(x, mean(i), mean(std::min(i + 1, entries.rows - 1)), columns);
      nearest = pair < least ? places : nearest;
      least = simd::min(least, pair);
    }
    const double best = std::min(least[0], least[1]);
    nearest = least == best ? nearest : simd::splat(kInfinity);
    return std::pair(static_cast<int>(std::min(nearest[0], nearest[1])), best);
  });
}

void add_to_mean(double* entry, const double* other, int width) {
  entry[kCount] += other[kCount];
  const double share = other[kCount] / entry[kCount];
  for (int j = kMean; j < width; ++j) entry[j] += share * (other[j] - entry[j]);
}

std::pair<int, int> farthest_entries(const Matrix& entries) {
  std::pair<int, int> farthest{0, 1};
  double most = 0;
  for (int a = 0; a < entries.rows; ++a) {
    for (int b = a + 1; b < entries.rows; ++b) {
      const double squared = squared_gap(entries, a, b);
      if (squared <= most) continue;
      most = squared;
      farthest = {a, b};
    }
  }
  return farthest;
}

// `links` is one more than the highest link that it may have.
bool is_sound_entry(const double* entry, int width, int links) {
  const auto is_coordinate = [](double x) { return std::abs(x) <= 4 * kMaxMagnitude; };
  const double link = entry[kLink];
  return entry[kCount] >= 1 && entry[kCount] <= 1e18 && entry[kScatter] >= 0 && link >= 0 &&
         link < links && link == std::floor(link) &&
         std::all_of(entry + kMean, entry + width, is_coordinate);
}

}  // namespace

FeatureTree::FeatureTree(Options options, Point origin)
    : options_(options), origin_(std::move(origin)), nodes_{{no_entries()}} {}

FeatureTree::FeatureTree(Options options, const Record& saved)
    : options_(options), origin_(saved["_origin"].reals()), root_(saved["_root"].integer()) {
  const std::vector<int>& layout = saved["_nodes"].integers();
  const Matrix& entries = saved["_entries"].matrix();
  for (int i = 0, entry = 0; i < count(layout); i += 3) {
    Node node{no_entries(), layout[i + 1] != 0, layout[i + 2]};
    while (node.entries.rows < layout[i]) node.entries.append_row(entries.row(entry++));
    if (node.is_leaf) births_ += node.entries.rows;
    nodes_.push_back(std::move(node));
  }
}

bool FeatureTree::is_sound(const Record& saved) {
  const std::vector<int>& layout = saved["_nodes"].integers();
  const Matrix& entries = saved["_entries"].matrix();
  if (count(layout) % 3 != 0 || entries.cols != kMean + count(saved["_origin"].reals()))
    return false;
  double listed = 0;
  for (int i = 0; i < count(layout); i += 3) {
    if (layout[i] < 1) return false;
    listed += layout[i];
  }
  if (listed != entries.rows) return false;

  // The way down from the root meets each node once, and so does the chain of leaves each leaf.
  const FeatureTree tree({}, saved);
  const int nodes = count(tree.nodes_);
  std::vector<int> met{tree.root_};
  std::vector<int> visits(nodes);
  int leaves = 0;
  for (int next = 0; next < count(met); ++next) {
    const Node& node = tree.nodes_[met[next]];
    if (++visits[met[next]] > 1) return false;
    leaves += node.is_leaf ? 1 : 0;
    for (int i = 0; i < node.entries.rows; ++i) {
      if (!is_sound_entry(node.entries.row(i), entries.cols, node.is_leaf ? tree.births_ : nodes))
        return false;
      if (!node.is_leaf) met.push_back(static_cast<int>(node.entries(i, kLink)));
    }
  }
  for (int leaf = 0; leaf != kNone; leaf = tree.nodes_[leaf].next_leaf, --leaves) {
    if (leaf >= nodes || !tree.nodes_[leaf].is_leaf || ++visits[leaf] > 2) return false;
  }
  return leaves == 0 && count(met) == nodes;
}

Record FeatureTree::saved() const {
  std::vector<int> layout;
  Matrix entries = no_entries();
  for (const Node& node : nodes_) {
    for (const int x : {node.entries.rows, node.is_leaf ? 1 : 0, node.next_leaf})
      layout.push_back(x);
    for (int i = 0; i < node.entries.rows; ++i) entries.append_row(node.entries.row(i));
  }
  return {{"_origin", origin_},
          {"_root", root_},
          {"_nodes", std::move(layout)},
          {"_entries", std::move(entries)}};
}

Matrix FeatureTree::no_entries() const {
  return {0, kMean + count(origin_)};
}

Run FeatureTree::insert_rows(const Matrix& X, std::vector<Insertion>* trace) {
  point_.assign(kMean + X.cols, 0);
  point_[kCount] = 1;
  for (int i = 0; i < X.rows; ++i) {
    const Insertion insertion = insert(X.row(i));
    if (trace != nullptr) trace->push_back(insertion);
    if (pace_.due()) co_yield Checkpoint{1.0 * i / X.rows};
  }
}

Insertion FeatureTree::insert(const double* row) {
  const int width = count(point_);
  for (int j = kMean; j < width; ++j) point_[j] = row[j - kMean] - origin_[j - kMean];

  path_.clear();
  int node = root_;
  std::pair<int, double> nearest;
  while (true) {
    nearest = nearest_entry(nodes_[node].entries, &point_[kMean]);
    pace_.add(nodes_[node].entries.rows, width);
    if (nodes_[node].is_leaf) break;
    path_.emplace_back(node, nearest.first);
    node = static_cast<int>(nodes_[node].entries(nearest.first, kLink));
  }

  Insertion insertion{.subcluster = births_};
  if (Matrix& leaf = nodes_[node].entries; !leaf.empty()) {
    double* entry = leaf.row(nearest.first);
    const double size = entry[kCount] + 1;
    const double scatter = entry[kScatter] + nearest.second * entry[kCount] / size;
    insertion.nearest = static_cast<int>(entry[kLink]);
    insertion.radius = std::sqrt(scatter / size);
    if (insertion.radius <= options_.threshold) {
      insertion.subcluster = insertion.nearest;
      entry[kScatter] = scatter;
      add_to_mean(entry, point_.data(), width);
    }
  }
  if (insertion.subcluster == births_) {
    point_[kLink] = births_++;
    nodes_[node].entries.append_row(point_.data());
  }

  // Overflows climb the path. A root that overflows gets a new one above it.
  while (nodes_[node].entries.rows > options_.branching_factor) {
    insertion.split = true;
    if (path_.empty()) {
      root_ = count(nodes_);
      nodes_.push_back({Matrix(1, width), false});
      path_.emplace_back(root_, 0);
    }
    const auto [parent, place] = path_.back();
    path_.pop_back();
    const int sibling = split(node);
    nodes_[parent].entries.set_row(place, summary(node).data());
    nodes_[parent].entries.append_row(summary(sibling).data());
    node = parent;
  }
  for (const auto& [ancestor, place] : path_) {
    add_to_mean(nodes_[ancestor].entries.row(place), point_.data(), width);
  }
  if (count(path_) > kMostLevels) {
    throw Error(
        Error::kInvalidParameter,
        {"birch.error.deep", {{"value", options_.branching_factor}, {"limit", kMostLevels}}});
  }
  return insertion;
}

// The two farthest entries part, and the others follow the nearer. Returns the new node.
int FeatureTree::split(int node) {
  const Matrix entries = std::exchange(nodes_[node].entries, no_entries());
  Node sibling = nodes_[node];
  const auto [first, second] = farthest_entries(entries);
  for (int i = 0; i < entries.rows; ++i) {
    const bool stays =
        i == first || squared_gap(entries, i, first) < squared_gap(entries, i, second);
    (stays ? nodes_[node] : sibling).entries.append_row(entries.row(i));
  }
  if (sibling.is_leaf) nodes_[node].next_leaf = count(nodes_);
  nodes_.push_back(std::move(sibling));
  return count(nodes_) - 1;
}

// The entry that stands for a node in its parent.
Point FeatureTree::summary(int node) const {
  const Matrix& entries = nodes_[node].entries;
  Point entry(entries.cols);
  entry[kLink] = node;
  for (int i = 0; i < entries.rows; ++i) add_to_mean(entry.data(), entries.row(i), entries.cols);
  return entry;
}

FeatureTree::Subclusters FeatureTree::subclusters() const {
  Subclusters found{Matrix(births_, count(origin_))};
  for (int leaf = 0; leaf != kNone; leaf = nodes_[leaf].next_leaf) {
    const Matrix& entries = nodes_[leaf].entries;
    for (int i = 0; i < entries.rows; ++i) {
      double* centre = found.centres.row(count(found.births));
      for (int j = 0; j < count(origin_); ++j) centre[j] = origin_[j] + entries(i, kMean + j);
      found.births.push_back(static_cast<int>(entries(i, kLink)));
    }
  }
  return found;
}

}  // namespace cp::inline cluster
