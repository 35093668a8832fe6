#include "app/attributes/live_changes.hpp"

#include "app/attributes/parameter_attributes.hpp"
#include "app/client/workspace.hpp"

namespace cp::inline app {
namespace {

Record without(Record attributes, const Record& names) {
  for (const Field& field : names) attributes.erase(field.name);
  return attributes;
}

/// Whether `older` no longer holds once `newer` is set after it. `scene` says whose they are.
bool contradicts(const UiCatalogue& catalogue, Scene scene, const Field& newer,
                 const Field& older) {
  const auto set = [&](const Field& field) {
    const auto refusal =
        refusal_of(field.name, [&] { set_parameter(catalogue, scene, field.name, field.value); });
    scene.tidy();
    return !refusal;
  };
  if (!set(older) || !set(newer)) return false;
  const Scene between = scene;
  return set(older) && scene != between;
}

}  // namespace

Record difference(const Record& from, const Record& to) {
  Record changes;
  for (const Record* side : {&from, &to}) {
    for (const Field& field : *side) {
      if (from[field.name] != to[field.name]) changes.set(field.name, to[field.name]);
    }
  }
  return changes;
}

void overlay(const Grammar& grammar, Record& attributes, const Record& changes) {
  const Record before = attributes;
  const auto sets = [&](const char* name) { return !changes[name].is_none(); };
  if (sets("data") || sets("points")) attributes.erase("src");
  if (before.has("points") && (sets("data") || sets("src"))) {
    attributes.erase("points");
    for (const Field& each : attributes_in(grammar, before, Phase::table, Phase::table))
      attributes.erase(each.name);
  }
  for (const auto& [name, value] : changes)
    value.is_none() ? attributes.erase(name) : attributes.set(name, value);

  Record stages = attributes_in(grammar, attributes, Phase::stage, Phase::stage);
  if (attributes.has("data")) stages.set("data", attributes["data"]);
  const Scene scene = parse_scene(grammar, stages).scene;
  for (const Field& newer : attributes_in(grammar, changes, Phase::parameters, Phase::parameters)) {
    for (const Field& older :
         attributes_in(grammar, before, Phase::parameters, Phase::parameters)) {
      if (!newer.value.is_none() && !changes.has(older.name) &&
          contradicts(grammar.catalogue, scene, newer, older))
        attributes.erase(older.name);
    }
  }
}

Parsed with_changes(const Written& shown, const Record& authored, const Record& changes,
                    bool new_points) {
  const Grammar& grammar = shown.grammar;
  const auto of_points = [&](const Record& all) {
    return attributes_in(grammar, all, Phase::source, Phase::table);
  };
  const auto write = [&](const Scene& scene, const Presentation& presentation) {
    return write_scene({grammar, scene, presentation, Detail::qualified}, Part::settings);
  };
  Record mine = write(shown.scene, shown.presentation);
  const Loaded loaded{shown.scene.given() ? shown.scene.data.table : nullptr};
  // The author's attributes are read for the points on show, and for the stages that are not `set`.
  const auto read = [&](const Record& attributes, const Record& set) {
    Record all = without(attributes, of_points(attributes));
    all.merge(of_points(mine));
    for (const char* name : {"algorithm", "reduce"}) {
      if (!set.has(name) && mine.has(name)) all.set(name, mine[name]);
    }
    return parse_scene(grammar, all, loaded);
  };

  Record changed = authored;
  overlay(grammar, changed, changes);
  const Parsed after = read(changed, changes);
  Record taken = changes;
  for (const auto& problem : after.problems) taken.erase(problem.first);
  Parsed result;
  if (taken != changes) {
    result = with_changes(shown, authored, taken, new_points);
  } else {
    // Leaving out what is set gives it an effect even if the author's value is as it was.
    Record unset = authored;
    for (const auto& [name, value] : changes) {
      if (!value.is_none()) unset.erase(name);
    }
    Parsed before = read(unset, {});
    if (new_points) drop_starts(grammar.catalogue, before.scene);
    const Record theirs = write(after.scene, after.presentation);
    Record effect = difference(write(before.scene, before.presentation), theirs);
    for (const Field& each : without(changes, of_points(changes))) {
      if (grammar.find(each.name) != nullptr) effect.set(each.name, theirs[each.name]);
    }
    overlay(grammar, mine, effect);
    result = parse_scene(grammar, mine, loaded);
  }
  result.problems = after.problems;
  return result;
}

}  // namespace cp::inline app
