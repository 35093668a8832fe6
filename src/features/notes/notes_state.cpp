#include "features/notes/notes_state.hpp"

#include "app/attributes/value_text.hpp"
#include "app/scene/notes.hpp"
#include "core/validate.hpp"

namespace cp::inline features {
namespace {

/// Throws if it holds something else, such as JSON that could not be parsed.
bool holds(const Change& change, Value::Kind wanted) {
  if (change.value.kind() == wanted) return true;
  if (change.is_blank()) return false;
  throw Error(Error::kInvalidParameter, {"notes.error." + change.name});
}

// A bad note is kept, so that the others show. `tend_notes` reports it.
void read_notes(const Change& change) {
  if (holds(change, Value::Kind::list)) set_notes(change.scene, change.value.list());
}

void read_captions(const Change& change) {
  if (!holds(change, Value::Kind::record)) return;
  const Parameter step{.name = change.name, .types = takes::integer, .range = between(0, 1e9)};
  for (const auto& [name, text] : change.value.record())
    set_caption(change.scene, parse_value(step, name).integer(), text.text());
}

Value write_captions(const Written& from) {
  const Record& captions = from.scene.data.annotations.captions;
  return captions.empty() ? Value() : captions;
}

template <Value Annotations::* Range>
constexpr Setting range(std::string_view name) {
  const auto read = [](const Change& change) {
    const Value ends =
        change.read({.types = takes::vector, .range = between(-kMaxMagnitude, kMaxMagnitude)});
    if (count(ends.reals()) != 2 || ends.reals()[0] >= ends.reals()[1])
      throw Error(Error::kInvalidParameter, {"notes.error.ends", {{"name", change.name}}});
    change.scene.data.annotations.*Range = ends;
  };
  return {name, Phase::data, read,
          [](const Written& w) { return unless({}, w.scene.data.annotations.*Range); }};
}

constexpr Setting kSettings[] = {
    {"notes", Phase::data, read_notes,
     [](const Written& w) { return w.scene.data.annotations.notes; }},
    {"captions", Phase::data, read_captions, write_captions},
    range<&Annotations::x_range>("x-range"),
    range<&Annotations::y_range>("y-range"),
};

}  // namespace

std::span<const Setting> annotation_settings() {
  return kSettings;
}

void set_caption(Scene& scene, int step, const std::string& text) {
  if (count(text) > kLongestNote)
    throw Error(Error::kInvalidParameter, {"notes.error.long_caption", {{"limit", kLongestNote}}});
  Record& captions = scene.data.annotations.captions;
  text.empty() ? captions.erase(std::to_string(step)) : captions.set(std::to_string(step), text);
}

}  // namespace cp::inline features
