#pragma once

#include <deque>
#include <vector>

#include "data/reading/features/categories.hpp"

namespace cp {

inline constexpr double kMostTableCells = 25e6;

/// Turns the columns that are features into the columns of the points.
class TableFeatures {
 public:
  /// What one of the encoding's columns holds, with an entry for each row of the body.
  struct Source {
    /// Of the file, or -1 if it has none such.
    int column = -1;
    /// In the points' units, with NaN for gaps. A vector has several, and a category none.
    std::vector<const std::vector<double>*> numbers;
    Categories categories;

    bool lacks(int row) const;
  };

  /// Works out the encoding. `places` are latitude and longitude if these are to become kilometres,
  /// or else empty. Throws if there is no feature, or one has no values.
  TableFeatures(const TableBody& body, const std::vector<FileColumn>& columns,
                const std::vector<int>& places, const ReadingOptions& options);
  /// Follows another table's encoding. `matched` has this file's column for each of its own, or -1.
  TableFeatures(const TableBody& body, const std::vector<FileColumn>& columns,
                TableEncoding encoding, const std::vector<int>& matched);
  TableFeatures(const TableFeatures&) = delete;
  TableFeatures& operator=(const TableFeatures&) = delete;

  /// The sources in which the row has a gap.
  std::vector<int> gaps(int row) const;
  /// A place is never made up, and neither is a vector or a whole row.
  bool can_fill(const std::vector<int>& gaps) const;
  /// For each row, a column of the file in which it is wild (data/reading/columns/odd_values.hpp),
  /// or -1.
  std::vector<int> wild_columns() const;
  /// The points of these rows. They settle what an encoding of our own has left open: the
  /// categories' values, the map's origin, and what fills gaps.
  Matrix gather(const std::vector<int>& rows);

  const TableEncoding& encoding() const { return encoding_; }
  /// One for each of the encoding's columns.
  const std::vector<Source>& sources() const { return sources_; }

 private:
  void add_source(const ColumnEncoding& encoding, int j);
  void add_vector(int length, Source& source);
  Matrix read_places(const std::vector<int>& rows);

  const TableBody& body_;
  const std::vector<FileColumn>& columns_;
  TableEncoding encoding_;
  std::vector<Source> sources_;
  /// The numbers that are not a column's own.
  std::deque<std::vector<double>> made_;
};

}  // namespace cp
