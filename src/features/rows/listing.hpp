#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/run.hpp"
#include "protocol/own_columns.hpp"

namespace cp::inline features {

using ColumnPtr = std::shared_ptr<const OwnColumn>;

/// Which rows of a table are to be listed, and in which order.
struct RowQuery {
  int rows = 0;
  std::vector<ColumnPtr> columns;
  /// As `Data::selection`. None is every row.
  Value selection;
  /// Each of its words has to be in some cell of a row, in any letter case. A number's cell has to
  /// begin with the word, so that 47 finds 47.5 and not 147.
  std::string search;
  /// Null for the table's own order, which also settles ties. Missing cells come last either way.
  ColumnPtr sorted_by;
  bool descending = false;

  bool operator==(const RowQuery&) const = default;
};

/// Answers a `RowQuery` a little at a time, so that no frame waits for a million rows. The answer
/// before stays until the next is whole.
class Listing {
 public:
  Listing() = default;
  Listing(const Listing&) = delete;
  Listing& operator=(const Listing&) = delete;

  void want(const RowQuery& query);
  /// Works until the time `until` (core/clock.hpp). Returns whether work is left.
  bool work(double until);

  /// What `rows` answer.
  const RowQuery& query() const { return answered_; }
  const std::vector<int>& rows() const { return rows_; }
  /// The same in ascending order.
  const std::vector<int>& found() const { return found_; }

 private:
  Run list();

  RowQuery wanted_;
  RowQuery answered_;
  std::vector<int> rows_;
  std::vector<int> found_;
  /// Every row in the order that was last asked for, which a search or a selection only thins.
  std::vector<int> sorted_;
  std::pair<ColumnPtr, bool> sorted_for_;
  std::optional<Run> run_;
};

}  // namespace cp::inline features
