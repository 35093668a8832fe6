#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "app/scene/table.hpp"
#include "protocol/column_words.hpp"
#include "protocol/own_columns.hpp"

namespace cp::inline app {

/// A column as data/reading/columns/own_columns.hpp gives it, with an entry for each id. Its arrays
/// and its letters are those of an `OwnColumn`, and are shared with the record that they came in.
struct SentColumn {
  std::string name;
  Column::Kind kind = Column::Kind::number;
  std::string unit;
  bool feature = false;
  /// The column of the points that has its very numbers, or -1.
  int same_as = -1;
  Value numbers;
  Value codes;
  Value letters;
  Value ends;
  CP_RECORD(name, kind, unit, feature, same_as, numbers, codes, letters, ends)
};

/// The columns of the file that some points come from, shared by all the edits of those points. The
/// reader sends them with the points. A stored scene has only its cells, so a worker reads those
/// again when the columns are first wanted (`Workspace::poll`).
struct FileColumns {
  enum class State : std::uint8_t { unread, wanted, read };
  State state = State::unread;
  /// Until they are read: the line of the point with each id.
  std::vector<int> lines;
  /// Empty if reading them failed.
  std::vector<SentColumn> columns;

  /// They may come from anyone's link: unless they are sound, there are none.
  void take(const Value& given);
};

/// Every column of the table, with an entry for each point. It is worked out once for each table,
/// so the pointer tells whether anything has changed. Without a file, or while
/// `awaits_own_columns`, they are the points' names, their coordinates unless these are vectors,
/// and their true classes.
const std::shared_ptr<const OwnColumns>& own_columns(const Table& table);
/// Whether the file's columns are yet to arrive. Asking either function sends for them.
bool awaits_own_columns(const Table& table);

}  // namespace cp::inline app
