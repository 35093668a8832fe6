#include "app/attributes/scene_attributes.hpp"

#include "app/attributes/live_changes.hpp"
#include "core/text.hpp"

namespace cp::inline app {
namespace {

Record normalised(const Record& given, bool with_removals) {
  Record changes;
  for (const auto& [name, value] : given) {
    if (with_removals || !value.is_none()) changes.set(hyphenated(lower_case(name)), value);
  }
  return changes;
}

/// `used` is what it ran with. A stage without a seed of its own goes on following the Scene's.
void pin(Stage& stage, const Spec& spec, const Record& used, Detail detail) {
  const Record chosen = std::exchange(stage.chosen, {});
  for (const Parameter& parameter : spec.parameters) {
    const std::string& name = parameter.name;
    const bool pinned = used.has(name) && name != "random_state" &&
                        (detail == Detail::pinned || used[name] != parameter.initial);
    if (chosen.has(name) || pinned)
      stage.chosen.set(name, chosen.has(name) ? chosen[name] : used[name]);
  }
}

/// The Scene with what is in effect as its choices, and nothing that is not in use.
Scene pinned_scene(const Workspace& workspace, Detail detail) {
  Scene scene = workspace.scene();
  const auto known = [&](int model) {
    const Track& track = workspace.track(model);
    return !track.fitting() && track.problem.empty() && !track.wanted().stands_in ? track.outcome
                                                                                  : Outcome{};
  };
  const Prepared prepared = known(0).prepared;
  if (scene.pipeline.scale.id.empty()) scene.pipeline.scale.id = prepared.scale;
  if (const Spec* dataset = workspace.dataset())
    pin(scene.data.generator, *dataset, playground_values(*dataset, {}, scene.seed), detail);
  if (const Spec* reducer = workspace.reducer())
    pin(scene.pipeline.reduce, *reducer, prepared.reduce.chosen, detail);
  for (int model = 0; model < count(scene.models); ++model)
    pin(scene.models[model], workspace.algorithm(model), known(model).parameters, detail);
  scene.shelf = scene.rivals = {};
  scene.place = 0;
  return scene;
}

}  // namespace

Parsed Attributes::parse(const Record& attributes) {
  const Record points = attributes_in(grammar, attributes, Phase::source, Phase::table);
  if (read_ && difference(points, read_from_).empty())
    return parse_scene(grammar, attributes, {read_});
  const bool fetched =
      difference(attributes_in(grammar, points, Phase::source, Phase::source), asked_).empty();
  Parsed parsed = parse_scene(grammar, attributes, {.file = fetched ? file_ : Value()});
  if (parsed.scene.given()) read_ = parsed.scene.data.table, read_from_ = points;
  return parsed;
}

void Attributes::begin(bool seek, bool play, bool colour) {
  const Presentation& presentation = workspace_.presentation;
  Track& track = workspace_.track();
  if (seek) workspace_.timeline.seek(track, presentation.start_step);
  if (play) workspace_.timeline.play(track);
  if (play && seek && presentation.start_step != kLastStep) track.seek(presentation.start_step);
  for (int model = 0; colour && model < count(workspace_.scene().models); ++model)
    workspace_.track(model).set_colours(
        model < count(presentation.colours) ? presentation.colours[model] : std::vector<int>());
}

void Attributes::show(Parsed parsed) {
  for (const auto& [name, error] : parsed.problems) workspace_.complain(name, error);
  workspace_.presentation = std::move(parsed.presentation);
  std::exchange(opened_, true) ? workspace_.put(parsed.scene) : workspace_.open(parsed.scene);
  ++workspace_.data_serial;
  begin(true, workspace_.presentation.autoplay, true);
}

void Attributes::replace(const Record& attributes) {
  authored_ = normalised(attributes, false);
  read_ = nullptr;
  reset();
}

void Attributes::reset() {
  // A file that has not become a table gets another try.
  asked_ = {};
  file_ = {};
  workspace_.complaints.clear();
  show(parse(authored_));
  accept();
}

void Attributes::restore(const Record& attributes) {
  workspace_.complaints.erase("src");
  show(parse_scene(grammar, normalised(attributes, false)));
}

bool Attributes::take_points(const Record& changes, Scene& scene) {
  const Record changed = attributes_in(grammar, changes, Phase::source, Phase::table);
  if (changed.empty()) return false;
  // Points that a reader has brought or edited are described anew, and only a source replaces them.
  const bool readers = scene.given() && scene.data.table != accepted_.data.table &&
                       attributes_in(grammar, changed, Phase::source, Phase::source).empty();
  Record described = readers ? write(Detail::exact, Part::points) : authored_;
  if (readers) overlay(grammar, described, changed);
  const Parsed parsed = readers ? parse_scene(grammar, described) : parse(described);
  report(parsed, attributes_in(grammar, described, Phase::source, Phase::table), nullptr);
  const bool taken = std::ranges::any_of(
      changed, [&](const Field& each) { return !parsed.problems.contains(each.name); });
  if (!taken || parsed.scene.data.state == Data::State::failed) return false;
  if (readers) {
    scene.data.table = parsed.scene.data.table;
    return false;
  }
  scene.set_generator("");
  scene.data = parsed.scene.data;
  drop_starts(grammar.catalogue, scene);
  scene.tidy();
  return true;
}

void Attributes::report(const Parsed& parsed, const Record& attributes, const Record* news) {
  for (const Field& each : attributes) {
    const auto problem = parsed.problems.find(each.name);
    if (problem == parsed.problems.end()) {
      workspace_.complaints.erase(each.name);
    } else if (news == nullptr || news->has(each.name)) {
      workspace_.complain(each.name, problem->second);
    }
  }
}

void Attributes::apply(const Record& given) {
  if (!opened_) return replace(given);
  const Record changes = normalised(given, true);
  if (changes.has("src")) read_ = nullptr, asked_ = {}, file_ = {};
  const Record before = authored_;
  overlay(grammar, authored_, changes);
  for (const Field& each : difference(before, authored_)) workspace_.complaints.erase(each.name);
  Scene scene = workspace_.scene();
  const bool new_points = take_points(changes, scene);
  Parsed next =
      with_changes({grammar, scene, workspace_.presentation}, before, changes, new_points);
  for (const auto& [first, last] :
       {std::pair{Phase::stage, Phase::stage}, {Phase::data, Phase::frame}})
    report(next, attributes_in(grammar, authored_, first, last), new_points ? nullptr : &changes);
  // What is refused stays as it was, unless other points may yet make it right.
  for (const auto& [name, error] : next.problems) {
    if (before.has(name) && grammar.phase(name) != Phase::data) authored_.set(name, before[name]);
  }

  const auto takes = [&](const char* name) {
    return changes.has(name) && !next.problems.contains(name);
  };
  const bool was_edited = edited();
  const bool playing = workspace_.timeline.playing();
  const bool autoplay = next.presentation.autoplay;
  // The author's step holds for as long as nobody has moved on from it.
  const bool held = workspace_.track().wanted_step() == workspace_.presentation.start_step &&
                    (!playing || autoplay);
  workspace_.presentation = std::move(next.presentation);
  workspace_.put(std::move(next.scene));
  if (!was_edited) accept();
  if (takes("autoplay")) workspace_.timeline.pause();
  begin(held || takes("start-step"), autoplay && (playing || new_points || takes("autoplay")),
        takes("cluster-colours") || authored_.has("cluster-colours"));
}

void Attributes::fetch() {
  const Data& data = workspace_.scene().data;
  const bool pending = data.state == Data::State::pending;
  const Record wanted =
      pending ? attributes_in(grammar, data.awaited, Phase::source, Phase::source) : Record{};
  if (pending) {
    Parsed parsed = parse(data.awaited);
    if (parsed.scene.data.state != Data::State::pending) {
      for (const auto& [name, error] : parsed.problems) workspace_.complain(name, error);
      for (Scene* each : {&accepted_, &counted_}) {
        if (each->data.state == data.state && each->data.awaited == data.awaited)
          each->data = parsed.scene.data;
      }
      ++revisions_.points;
      return workspace_.resolve(std::move(parsed.scene.data));
    }
  }
  if (wanted == asked_ || (!pending && !file_.is_none())) return;
  file_ = {};
  workspace_.events.push_back({"request-src", asked_ = wanted});
}

void Attributes::receive_file(Value file) {
  file_ = std::move(file);
  fetch();
}

Record Attributes::write(Detail detail, Part part) const {
  const Scene scene =
      detail == Detail::exact ? workspace_.scene() : pinned_scene(workspace_, detail);
  return write_scene({grammar, scene, workspace_.shown(), detail}, part);
}

Attributes::Revisions Attributes::revisions() {
  const Scene& scene = workspace_.scene();
  const auto points = [](const Scene& of) { return of.given() ? of.data.table : nullptr; };
  if (!same_settings(counted_, scene)) ++revisions_.scene;
  if (points(counted_) != points(scene)) ++revisions_.points;
  if (counted_.table().lineage != scene.table().lineage) ++revisions_.lineage;
  counted_ = scene;
  return revisions_;
}

}  // namespace cp::inline app
