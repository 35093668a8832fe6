#pragma once

#include <utility>
#include <vector>

#include "core/pace.hpp"
#include "core/run.hpp"
#include "core/value.hpp"

// BIRCH (Zhang, Ramakrishnan and Livny, 1996). Each point descends a tree to the nearest
// subcluster, which absorbs it if its radius stays within the threshold. O(n log m) time for m
// subclusters.
//
// An entry keeps a mean and the scatter about it rather than raw sums of squares, whose difference
// cancels: so equal points always share a subcluster and an offset changes nothing, unlike in
// scikit-learn. Ties: the earlier entry of a node.
namespace cp::inline cluster {

/// What became of one point. Subclusters are numbered in order of birth.
struct Insertion {
  /// The subcluster that it was offered to; -1 for the first point.
  int nearest = -1;
  /// The radius that this has, or would have had, with the point.
  double radius = 0;
  int subcluster = 0;
  /// Whether a node overflowed.
  bool split = false;
};

/// The clustering-feature tree.
class FeatureTree {
 public:
  struct Options {
    double threshold = 0.5;
    int branching_factor = 50;
  };

  struct Subclusters {
    Matrix centres;
    /// For each centre, its number by birth.
    std::vector<int> births;
  };

  /// Means are kept relative to `origin`.
  FeatureTree(Options options, Point origin);
  /// Goes on from what `saved` gave.
  FeatureTree(Options options, const Record& saved);

  /// Whether `saved`, whose fields are of the right kinds, is a whole tree.
  static bool is_sound(const Record& saved);

  const Options& options() const { return options_; }
  /// Inserts every row, and appends to `trace` unless that is null.
  Run insert_rows(const Matrix& X, std::vector<Insertion>* trace);
  /// From the leftmost leaf to the rightmost.
  Subclusters subclusters() const;
  /// As private fitted attributes.
  Record saved() const;

 private:
  static constexpr int kNone = -1;

  struct Node {
    /// A row an entry: see birch.cpp.
    Matrix entries;
    bool is_leaf = true;
    int next_leaf = kNone;
  };

  Insertion insert(const double* row);
  int split(int node);
  Point summary(int node) const;
  Matrix no_entries() const;

  Options options_;
  Point origin_;
  /// Node 0 is the leftmost leaf.
  std::vector<Node> nodes_;
  int root_ = 0;
  int births_ = 0;
  /// Scratch for an insertion: the point as an entry, and each node and entry on its way down.
  Point point_;
  std::vector<std::pair<int, int>> path_;
  Pace pace_;
};

}  // namespace cp::inline cluster
