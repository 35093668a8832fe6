#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "app/scene/table.hpp"
#include "protocol/own_columns.hpp"

namespace cp::inline app {

/// The columns of the file that some points come from, shared by all the edits of those points. The
/// reader sends them with the points. A stored scene has only its cells, so a worker reads those
/// again when the columns are first wanted (`Workspace::poll`).
struct FileColumns {
  enum class State : std::uint8_t { unread, wanted, read };
  State state = State::unread;
  /// Until they are read: the line of the point with each id.
  std::vector<int> lines;
  /// As data/reading/own_columns.hpp gives them, with an entry for each id. None if that failed.
  Value columns;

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
