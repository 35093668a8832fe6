#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "protocol/kept_file.hpp"
#include "protocol/messages.hpp"
#include "protocol/own_columns.hpp"

namespace cp::inline app {

/// A place on the plot, in data units.
struct Place {
  double x = 0;
  double y = 0;
};

struct FileColumns;

/// The points. A table never changes: an edit makes a new one, and undo keeps the old.
struct Table {
  std::shared_ptr<const Matrix> X = std::make_shared<Matrix>(0, 2);
  /// Ascending. A point keeps its id through edits, and so its colour until the next result.
  std::vector<int> ids;
  /// The true class of each point, -1 if unknown; or empty.
  std::vector<int> classes;
  /// For the first classes; the others go by their numbers.
  std::vector<std::string> class_names;
  /// One a point, or empty.
  std::vector<std::string> names;
  Columns schema;
  /// The file that the points come from, or null. Its `lines` have moved to the next member.
  std::shared_ptr<const KeptFile> file;
  /// Each point's line in that file, -1 if it was added; or empty.
  std::vector<int> lines;
  /// All the columns of that file, or of a built-in table (app/scene/own_columns.hpp); or null.
  std::shared_ptr<FileColumns> file_columns;
  Bounds bounds = bounds_of(*X);
  int next_id = 0;
  /// Shared by the tables that are edits of one another. Ids mean nothing outside it.
  std::shared_ptr<const char> lineage = std::make_shared<char>();
  /// What made the points, until they are edited.
  Recipe recipe;
  /// For `point_names` to return.
  mutable std::vector<std::string> lettered;
  /// For `own_columns` to return, and whether they are the file's.
  mutable struct OwnCache {
    std::shared_ptr<const OwnColumns> columns;
    bool filed = false;
  } own_cache;

  int rows() const { return X->rows; }
  int columns() const { return X->cols; }
  std::vector<std::string> column_names() const { return names_of(schema); }
  /// Data with one column lies along y = 0. `axes` are within the columns.
  Place place(int row, Axes axes) const {
    return {(*X)(row, axes.x), columns() > 1 ? (*X)(row, axes.y) : 0};
  }
  /// -1 if no point has that id.
  int row_of(int id) const;
  /// From a list of texts or numbers, or none. Names that only repeat the numbers are dropped.
  void name_classes(const Value& given);
  /// Its name, or else its number.
  std::string class_name(int true_class) const;
  /// The same, where a bare number would not say what it is.
  Message class_title(int true_class) const;
};

using TablePtr = std::shared_ptr<const Table>;

/// The plot writes the names of no more points than these.
inline constexpr int kMostNamed = 60;
/// The most points that the playground holds.
inline constexpr int kMaxPoints = 2'000'000;

/// Throws `Error` if the playground cannot hold that many.
void require_room(double rows);

std::shared_ptr<Table> make_table(std::shared_ptr<const Matrix> X, std::vector<int> classes = {});
/// The table's names. Among few points, those without one get the letters that are free.
const std::vector<std::string>& point_names(const Table& table);

// The edits.

/// Columns that are not on the axes get the middle of their range.
TablePtr with_added(const Table& table, std::span<const Place> places, Axes axes);
TablePtr with_moved(const Table& table, int row, Place to, Axes axes);
/// `rows` are ascending.
TablePtr with_only(const Table& table, std::span<const int> rows);
/// Gives a row the coordinates in `text`, such as "1.5, 2"; the row after the last is a new point.
/// Throws `Error`.
TablePtr with_typed(const Table& table, int row, std::string_view text);
TablePtr with_name(const Table& table, int row, std::string name);
/// A class of -1 is unknown.
TablePtr with_class(const Table& table, std::span<const int> rows, int true_class);

}  // namespace cp::inline app
