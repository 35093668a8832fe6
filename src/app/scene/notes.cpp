#include "app/scene/notes.hpp"

#include <climits>

#include "app/attributes/value_text.hpp"
#include "core/text.hpp"
#include "core/validate.hpp"

namespace cp::inline app {
namespace {

[[noreturn]] void refuse(const char* reason, int number, const Value& name = "") {
  throw Error(Error::kInvalidParameter,
              {std::string("notes.error.") + reason,
               {{"number", number}, {"name", name}, {"limit", kLongestNote}}});
}

Value read_place(const Value& given, int number) {
  const bool pair =
      given.kind() == Value::Kind::reals && count(given.reals()) == 2 &&
      std::ranges::all_of(given.reals(), [](double x) { return std::abs(x) <= kMaxMagnitude; });
  if (!pair && !given.is_text()) refuse("place", number);
  return given;
}

Note read_placed(const Table& table, const Value& given, int number) {
  const Note note = read_note(given, number);
  for (const Value* place : {&note.at, &note.to}) {
    if (place->is_text() && row_named(table, *place) < 0) refuse("point", number, *place);
  }
  return note;
}

}  // namespace

bool Note::shows_at(int step, int last) const {
  if (steps.empty()) return true;
  if (steps == "end") return step == last;
  const std::size_t dash = steps.find('-');
  const int from = read_digits(steps.substr(0, dash));
  int until = from;
  if (dash != std::string::npos)
    until = dash + 1 == steps.size() ? INT_MAX : read_digits(steps.substr(dash + 1));
  if (from < 0 || until < from)
    throw Error(Error::kInvalidParameter, {"notes.error.range", {{"value", steps}}});
  return step >= from && step <= until;
}

Value Note::written() const {
  Record record{{kind >= Kind::arrow ? "from" : "at", at}};
  if (kind >= Kind::arrow) record.set("to", to);
  if (kind == Kind::distance) record.set("distance", true);
  if (kind == Kind::circle) record.set("radius", radius);
  if (!text.empty()) record.set("text", text);
  if (!steps.empty()) record.set("steps", steps);
  return record;
}

Note read_note(const Value& given, int number) {
  if (given.kind() != Value::Kind::record) refuse("place", number);
  Note note;
  bool distance = false;
  for (const auto& [name, value] : given.record()) {
    if (name == "at" || name == "from") {
      note.at = read_place(value, number);
    } else if (name == "to") {
      note.to = read_place(value, number);
    } else if (name == "radius" && value.is_number() && value.number() > 0 &&
               value.number() <= kMaxMagnitude) {
      note.radius = value.number();
    } else if (name == "distance" && value.kind() == Value::Kind::flag) {
      distance = value.flag();
    } else if ((name == "text" || name == "steps") && (value.is_text() || value.is_number())) {
      (name == "text" ? note.text : note.steps) = value_text(value);
    } else {
      refuse("field", number, name);
    }
  }
  if (note.at.is_none() || ((distance || given.record().has("from")) && note.to.is_none()))
    refuse("place", number);
  if (count(note.text) > kLongestNote) refuse("long", number);
  if (note.radius > 0) note.kind = Note::Kind::circle;
  if (!note.to.is_none()) note.kind = distance ? Note::Kind::distance : Note::Kind::arrow;
  note.shows_at(0, 0);
  return note;
}

int row_named(const Table& table, const Value& place) {
  if (!place.is_text()) return -1;
  const std::vector<std::string>& names = point_names(table);
  const auto named = std::ranges::find(names, place.text());
  if (named != names.end()) return static_cast<int>(named - names.begin());
  const int row = read_digits(place.text());
  return row < table.rows() ? row : -1;
}

Place place_of(const Plotted& plotted, const Table& table, const Value& place) {
  if (place.is_text()) return plotted.place(std::max(row_named(table, place), 0));
  return {place.reals()[0], place.reals()[1]};
}

std::vector<Note> sound_notes(const Scene& scene) {
  std::vector<Note> notes;
  for (const Value& given : notes_of(scene)) {
    try {
      notes.push_back(read_placed(scene.table(), given, 0));
    } catch (const Error&) {
      continue;
    }
  }
  return notes;
}

void check_notes(const Scene& scene) {
  int number = 0;
  for (const Value& given : notes_of(scene)) read_placed(scene.table(), given, ++number);
}

Value::List notes_of(const Scene& scene) {
  const Value& notes = scene.data.annotations.notes;
  return notes.is_none() ? Value::List() : notes.list();
}

void set_notes(Scene& scene, Value::List notes) {
  if (count(notes) > kMostNotes)
    throw Error(Error::kTooLarge, {"notes.error.many", {{"limit", kMostNotes}}});
  scene.data.annotations.notes = notes.empty() ? Value() : std::move(notes);
}

}  // namespace cp::inline app
