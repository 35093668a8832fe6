#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/scene/scene.hpp"
#include "app/view/plot_space.hpp"
#include "app/view/presentation.hpp"

namespace cp::inline app {

inline constexpr int kMostNotes = 100;
/// In bytes, of a note's text or of a caption.
inline constexpr int kLongestNote = 1000;

/// Something that an author points out on the plot.
struct Note {
  enum class Kind : std::uint8_t { text, circle, arrow, distance };
  Kind kind = Kind::text;
  /// Each is a point's name, its row's number as a text, or two coordinates on the plot. Only an
  /// arrow and a distance have a `to`.
  Value at;
  Value to;
  double radius = 0;
  std::string text;
  /// As it is written: "3", "2-4", "2-" or "end". Empty for every step.
  std::string steps;

  /// Throws `Error` if `steps` is none of those.
  bool shows_at(int step, int last) const;
  Value written() const;
};

/// Throws `Error`, whose message names the note by its `number`.
Note read_note(const Value& given, int number);
/// The row that a place names, or -1.
int row_named(const Table& table, const Value& place);
/// Where a place is on the plot. One that names no row is at the first.
Place place_of(const Plotted& plotted, const Table& table, const Value& place);
/// Those that can be read, and whose points are there.
std::vector<Note> sound_notes(const Scene& scene);
/// Throws the `Error` of the first that is not among them.
void check_notes(const Scene& scene);

/// Empty if there are none.
Value::List notes_of(const Scene& scene);
void set_notes(Scene& scene, Value::List notes);

}  // namespace cp::inline app
