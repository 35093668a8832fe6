#pragma once

#include <span>
#include <vector>

#include "core/run.hpp"
#include "protocol/own_columns.hpp"

// The means and shares of groups of rows, in a table's own columns. Missing values are passed over,
// as pandas does. The cost is rows × columns.
namespace cp::inline analysis {

/// The sets of rows that are described.
struct Groups {
  /// -1 for a row that is in none.
  std::vector<int> of_row;
  /// One for each group.
  std::vector<int> labels;
  std::vector<int> sizes;
  /// Also those that are no group.
  int clusters = 0;

  int size() const { return count(labels); }
};

/// The 100 largest clusters in the order of their labels, and then the noise.
Groups groups_of_labels(std::span<const int> labels);
/// One group. Those of `chosen` that are no rows are passed over.
Groups group_of_rows(std::span<const int> chosen, int rows);

/// One column. It has an entry for each group, and last one for all the rows.
struct Summary {
  const OwnColumn* column = nullptr;
  /// How many rows have a value.
  std::vector<int> known;
  /// For numbers; NaN if none is known. The deviation is that of all the rows.
  std::vector<double> means;
  double deviation = 0;
  /// For categories: a row for each entry, and a column for each category.
  Matrix counts;

  bool is_category() const { return column->kind == Column::Kind::category; }
  int all() const { return count(known) - 1; }
  /// NaN if none is known.
  double share(int group, int code) const { return counts(group, code) / known[group]; }
  /// How many deviations the group's mean lies above that of all the rows.
  double score(int group) const;
  /// The same for a share, scaled so that 40 points count as one deviation.
  double score(int group, int code) const;
  /// The category whose share lies furthest above its share of all the rows.
  int favourite(int group) const;
  /// How much the column says of a group. It is less for one that has gaps, or was not clustered.
  double weight(int group, const Groups& groups) const;
};

using Summaries = std::vector<Summary>;

/// Of the columns that hold numbers, dates or up to 1,000 categories. A mean or a share of fewer
/// than `least_rows` is withheld, as if those rows had no value.
Run summarise(const OwnColumns& columns, const Groups& groups, int least_rows,
              Summaries& summaries);

/// The indices of the `most` largest weights, the largest first. Of equal ones the lower is first.
std::vector<int> heaviest(const std::vector<double>& weights, int most);
/// The `most` that tell the groups apart best, in the table's order.
Summaries most_telling(const Summaries& summaries, const Groups& groups, int most);

}  // namespace cp::inline analysis
