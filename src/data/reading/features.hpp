#pragma once

#include <deque>
#include <string>
#include <vector>

#include "data/reading/columns.hpp"

namespace cp {

inline constexpr double kMostTableCells = 25e6;

/// The columns of numbers that make the points: the file's own, and each entry of its vectors.
class TableFeatures {
 public:
  /// `places` are latitude and longitude if these are to become kilometres, or else empty. Throws
  /// if there is no feature, or one has no numbers.
  TableFeatures(const TableBody& body, const std::vector<FileColumn>& columns,
                std::vector<int> places);

  /// The file's columns in which the row lacks a number.
  std::vector<int> gaps(int row) const;
  /// A place is never made up, and neither is a vector or a whole row.
  bool can_fill(const std::vector<int>& gaps) const;
  /// For each row, a column of the file in which it is wild (data/reading/odd_values.hpp), or -1.
  std::vector<int> wild_columns() const;
  /// `X`, and its `columns`' names, `kinds` and `units`. Gaps take the median, or else 0.
  Record gather(const std::vector<int>& rows, bool medians) const;

 private:
  struct Feature {
    /// Of the file.
    int column = 0;
    std::string name;
    const std::vector<double>* values = nullptr;
  };

  void add_vector(const TableBody& body, int j);
  Matrix read_places(const std::vector<int>& rows) const;

  const std::vector<FileColumn>& columns_;
  std::vector<int> places_;
  /// The file's columns that are features, each with its first column of numbers.
  std::vector<Feature> sources_;
  /// Less the `places_`.
  std::vector<Feature> features_;
  std::deque<std::vector<double>> entries_;
};

}  // namespace cp
