#pragma once

#include <string>
#include <vector>

#include "data/reading/columns/columns.hpp"
#include "protocol/kept_file.hpp"

namespace cp::inline analysis {

/// A user's file as pandas sees it: every cell is text, and blank rows count.
class PandasFile {
 public:
  PandasFile(const KeptFile& file, const FileOrigin& origin, const TableBody& body,
             const std::vector<FileColumn>& columns);

  bool is_readable() const;
  bool is_json() const { return origin_.format.starts_with("json"); }
  /// Whether its numbers reach Python as numbers, and are spelt anew there.
  bool is_typed() const { return origin_.format != "csv"; }
  std::string packages() const;
  /// The statement that makes `table`. With `keep_words`, such words as NA and None stay.
  std::string reading(bool keep_words) const;
  /// The label in `table` of a row of the body.
  int index_of(int row) const { return row_in_file(body_.outline.first + row) - start_; }
  /// For each row of the body, whether its cell is empty to pandas, being part of a merged one.
  std::vector<bool> merged_rows(int j) const;

 private:
  int row_in_file(int line) const;
  bool has_plain_header() const;
  std::vector<std::string> layout_arguments() const;
  std::string encoding() const;

  const KeptFile& file_;
  const FileOrigin& origin_;
  const TableBody& body_;
  const std::vector<FileColumn>& columns_;

  /// The lines that follow blank rows, and their rows in the file.
  std::vector<int> jump_lines_;
  std::vector<int> jump_rows_;

  /// Whether pandas takes our titles from the header by itself.
  bool headed_ = false;
  /// The row of the file that is the first of `table`.
  int start_ = 0;
};

}  // namespace cp::inline analysis
