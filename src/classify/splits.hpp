#pragma once

#include <vector>

#include "core/matrix.hpp"
#include "core/random.hpp"

// Divides rows into training and test rows, as scikit-learn does from the same seed.
// Classes are numbered from 0.
namespace cp::inline classify {

struct Split {
  std::vector<int> train;
  std::vector<int> test;
};

/// The sizes add up to at most `rows`.
struct SplitSizes {
  int rows = 0;
  int train = 0;
  int test = 0;
};

/// The first rows train, and the next test.
Split ordered_split(SplitSizes sizes);
Split shuffled_split(SplitSizes sizes, RandomState& random);
/// Both parts have the classes in the proportions of the whole.
Split stratified_split(SplitSizes sizes, const std::vector<int>& classes, RandomState& random);

/// The fold that tests each row: runs of adjacent rows, the longer first.
std::vector<int> plain_folds(int rows, int folds);
/// The same, but each class is spread evenly over the folds.
std::vector<int> stratified_folds(const std::vector<int>& classes, int folds);
Split fold_split(const std::vector<int>& fold_of_row, int fold);

/// How many rows each class has.
std::vector<int> class_sizes(const std::vector<int>& classes);

struct FoldSummary {
  std::vector<double> means;
  std::vector<double> deviations;
  /// 1 for the highest mean. Equal means share the better rank.
  std::vector<int> ranks;
  /// The first of rank 1.
  int best = 0;
};

/// `scores` has a row a candidate and a column a fold.
FoldSummary summarise_folds(const Matrix& scores);

}  // namespace cp::inline classify
