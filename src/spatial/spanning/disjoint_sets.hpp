#pragma once

#include <utility>
#include <vector>

namespace cp::inline spatial {

/// Union-find over the items 0 to n - 1, with union by size and path halving.
class DisjointSets {
 public:
  explicit DisjointSets(int items) : parent_(items, -1) {}

  /// The item that stands for the set of `item`.
  int find(int item) {
    while (parent_[item] >= 0) {
      const int parent = parent_[item];
      if (parent_[parent] < 0) return parent;
      item = parent_[item] = parent_[parent];
    }
    return item;
  }

  /// Joins the sets of two items, and says whether they were apart.
  bool unite(int a, int b) {
    a = find(a);
    b = find(b);
    if (a == b) return false;
    if (parent_[a] > parent_[b]) std::swap(a, b);
    parent_[a] += parent_[b];
    parent_[b] = a;
    return true;
  }

  int size_of(int item) { return -parent_[find(item)]; }

 private:
  // A root holds minus the size of its set.
  std::vector<int> parent_;
};

}  // namespace cp::inline spatial
