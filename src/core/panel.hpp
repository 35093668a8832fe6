#pragma once

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "core/chart.hpp"
#include "core/marks.hpp"
#include "core/parameter.hpp"

// Questions about a fitted model, and their answers. src/analysis answers them,
// app/client/answers.hpp asks them, and ui/controls/answer.hpp draws them.
namespace cp {

/// What an answer depends on besides the fit and its options; combine them with `|`. It is given
/// these, and asked again when they change.
namespace reads {
/// The step on show.
inline constexpr unsigned step = 1;
/// Any step of the story.
inline constexpr unsigned story = 2;
inline constexpr unsigned classes = 4;
inline constexpr unsigned selection = 8;
/// The table's own columns (protocol/own_columns.hpp).
inline constexpr unsigned columns = 16;
}  // namespace reads

/// All that the interface knows of an analysis.
struct PanelSpec {
  /// Its fold is closed at first, or open at first, or it has none and is asked from elsewhere.
  enum class Fold : std::uint8_t { closed, open, none };
  /// Its name in the `panels` attribute. Its title is the text `panel.<id>`.
  std::string id;
  /// One with a `Control` gets a widget, named by the text `<id>.option.<name>`; its choices are
  /// `<id>.option.<name>.<choice>`.
  Parameters options;
  unsigned reads = 0;
  Fold fold = Fold::closed;
  /// Its fold is there only while the points have this trait (`Prepared::traits`), if one is given.
  std::string only_if;
  /// The ids of the algorithms that have it. The engine fills this in.
  std::vector<std::string> algorithms;

  bool serves(const std::string& algorithm) const {
    return std::ranges::count(algorithms, algorithm) > 0;
  }
  auto fields() { return std::tie(id, options, reads, fold, only_if, algorithms); }
};

struct Query {
  std::string id;
  /// Options, and whatever else the asker and the analysis agree on.
  Record options;
  /// These two are left as they are unless the analysis reads them.
  int step = 0;
  std::vector<int> selected;
  /// Whether to use every point, however long that takes.
  bool exact = false;

  bool operator==(const Query&) const = default;
  auto fields() { return std::tie(id, options, step, selected, exact); }
};

/// The most points that get letters for names, and a table for each step.
inline constexpr int kMostByHand = 12;

/// A small table.
struct Sheet {
  struct Cell {
    /// Shown if there is no `text`. Integers are rows, and show as those points' names.
    Value value;
    Message text;
    /// The cluster whose colour tints it, or -1.
    int label = -1;
    bool strong = false;

    auto fields() { return std::tie(value, text, label, strong); }
  };
  Message caption;
  /// The first row and the first column are headings.
  std::vector<std::vector<Cell>> cells;
  /// The point that each row of cells stands for, or -1; or empty.
  std::vector<int> rows;

  auto fields() { return std::tie(caption, cells, rows); }
};

/// An answer, drawn in this order.
struct Panel {
  std::vector<Message> notes;
  std::vector<Figure> figures;
  std::vector<Chart> charts;
  std::vector<Sheet> sheets;
  /// Drawn on the plot for as long as the answer is wanted.
  Marks marks;
  /// The number of points that were used, if they were only a sample; otherwise 0.
  int sample = 0;
  /// The values taken for options that follow the data, and anything else for the asker.
  Record values;

  auto fields() { return std::tie(notes, figures, charts, sheets, marks, sample, values); }
};

}  // namespace cp
