#include "app/scene/notes.hpp"
#include "app/tools/plot_editor.hpp"

namespace cp::inline app {
namespace {

/// A point with a name, or else the coordinates.
Value place_at(const Stroke& stroke, Pixel at) {
  constexpr float kReach = 12;
  const Plotted& plotted = stroke.workspace.plotted(stroke.model);
  const Table& table = stroke.workspace.table();
  const int row = nearest_row(*plotted.table->X, plotted.axes, stroke.camera, at, kReach);
  const std::vector<std::string>& names = point_names(table);
  if (row >= 0 && row < count(names) && !names[row].empty() && row_named(table, names[row]) == row)
    return names[row];
  const Place place = stroke.camera.snap(at);
  return Point{place.x, place.y};
}

// A press makes a note, and a drag makes an arrow of it.
void make_note(const Stroke& stroke) {
  Scene scene = stroke.workspace.scene();
  Value::List notes = notes_of(scene);
  stroke.workspace.attempt("note", [&] {
    const Value place = place_at(stroke, stroke.to);
    if (stroke.began < 0) {
      notes.push_back(Note{.at = place}.written());
    } else if (count(notes) < kMostNotes && !notes.empty()) {
      const Value from = read_note(notes.back(), count(notes)).at;
      notes.back() =
          Note{place == from ? Note::Kind::text : Note::Kind::arrow, from, place}.written();
    }
    set_notes(scene, notes);
  });
  stroke.workspace.edit(std::move(scene));
}

}  // namespace

const PlotTool kNoteTool{.id = "note", .needs_table = false, .drag = make_note};

}  // namespace cp::inline app
