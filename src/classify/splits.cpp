#include "classify/splits.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cp::inline classify {
namespace {

std::vector<int> slice(const std::vector<int>& items, int first, int size) {
  return {items.begin() + first, items.begin() + first + size};
}

std::vector<std::vector<int>> rows_by_class(const std::vector<int>& classes) {
  std::vector<std::vector<int>> members(std::ranges::max(classes) + 1);
  for (int row = 0; row < count(classes); ++row) members[classes[row]].push_back(row);
  return members;
}

// By largest remainders; lots decide between equal ones.
std::vector<int> apportion(const std::vector<int>& sizes, int seats, RandomState& random) {
  const double total = std::accumulate(sizes.begin(), sizes.end(), 0);
  std::vector<int> shares(sizes.size());
  std::vector<double> remainders(sizes.size());
  int left = seats;
  for (int k = 0; k < count(sizes); ++k) {
    const double quota = sizes[k] / total * seats;
    shares[k] = static_cast<int>(quota);
    remainders[k] = quota - shares[k];
    left -= shares[k];
  }
  while (left > 0) {
    const double largest = std::ranges::max(remainders);
    std::vector<int> tied;
    for (int k = 0; k < count(sizes); ++k) {
      if (remainders[k] == largest) tied.push_back(k);
    }
    random.shuffle(tied);
    for (const int k : tied) {
      remainders[k] = -1;
      if (left-- > 0) ++shares[k];
    }
  }
  return shares;
}

}  // namespace

std::vector<int> class_sizes(const std::vector<int>& classes) {
  std::vector<int> sizes(std::ranges::max(classes) + 1);
  for (const int code : classes) ++sizes[code];
  return sizes;
}

Split ordered_split(SplitSizes sizes) {
  std::vector<int> rows(sizes.rows);
  std::iota(rows.begin(), rows.end(), 0);
  return {slice(rows, 0, sizes.train), slice(rows, sizes.train, sizes.test)};
}

Split shuffled_split(SplitSizes sizes, RandomState& random) {
  const std::vector<int> rows = random.permutation(sizes.rows);
  return {slice(rows, sizes.test, sizes.train), slice(rows, 0, sizes.test)};
}

Split stratified_split(SplitSizes sizes, const std::vector<int>& classes, RandomState& random) {
  std::vector<int> available = class_sizes(classes);
  const std::vector<int> training = apportion(available, sizes.train, random);
  for (int k = 0; k < count(available); ++k) available[k] -= training[k];
  const std::vector<int> testing = apportion(available, sizes.test, random);
  std::vector<std::vector<int>> members = rows_by_class(classes);
  Split split;
  for (int k = 0; k < count(members); ++k) {
    random.shuffle(members[k]);
    for (int i = 0; i < training[k] + testing[k]; ++i) {
      (i < training[k] ? split.train : split.test).push_back(members[k][i]);
    }
  }
  random.shuffle(split.train);
  random.shuffle(split.test);
  return split;
}

std::vector<int> plain_folds(int rows, int folds) {
  return stratified_folds(std::vector<int>(rows), folds);
}

// Classes, in the order in which they appear, are dealt round the folds like cards. That decides
// only how many each fold gets: a class's rows then fill its folds in order.
std::vector<int> stratified_folds(const std::vector<int>& classes, int folds) {
  const std::vector<std::vector<int>> members = rows_by_class(classes);
  std::vector<int> fold_of_row(classes.size());
  int next_fold = 0;
  for (int row = 0; row < count(classes); ++row) {
    const std::vector<int>& rows = members[classes[row]];
    if (rows[0] != row) continue;
    const int extra = count(rows) % folds;
    for (int fold = 0, given = 0; given < count(rows); ++fold) {
      const int share = count(rows) / folds + ((fold - next_fold + folds) % folds < extra ? 1 : 0);
      for (int i = 0; i < share; ++i) fold_of_row[rows[given++]] = fold;
    }
    next_fold = (next_fold + extra) % folds;
  }
  return fold_of_row;
}

Split fold_split(const std::vector<int>& fold_of_row, int fold) {
  Split split;
  for (int row = 0; row < count(fold_of_row); ++row) {
    (fold_of_row[row] == fold ? split.test : split.train).push_back(row);
  }
  return split;
}

FoldSummary summarise_folds(const Matrix& scores) {
  FoldSummary summary;
  for (int i = 0; i < scores.rows; ++i) {
    const Matrix column(scores.cols, 1, scores.point(i));
    summary.means.push_back(std::accumulate(column.data.begin(), column.data.end(), 0.0) /
                            column.rows);
    summary.deviations.push_back(std::sqrt(column_variances(column)[0]));
    if (summary.means[i] > summary.means[summary.best]) summary.best = i;
  }
  for (const double mean : summary.means) {
    summary.ranks.push_back(
        1 + std::ranges::count_if(summary.means, [mean](double other) { return other > mean; }));
  }
  return summary;
}

}  // namespace cp::inline classify
