#include "app/attributes/scene_attributes.hpp"

#include <algorithm>
#include <stdexcept>

#include "app/attributes/parameter_attributes.hpp"
#include "app/attributes/table_settings.hpp"
#include "app/attributes/value_text.hpp"
#include "app/scene/comparison.hpp"
#include "app/scene/novelty.hpp"
#include "app/scene/point_edits.hpp"
#include "features/labelling/labelling_state.hpp"

namespace cp::inline app {
namespace {

using When = Setting::When;

/// In the order in which they are read, among those of the same `When`.
std::vector<Setting> all_settings() {
  std::vector<Setting> all;
  for (const std::span<const Setting> group : {
           scene_settings(),
           file_settings(),
           pipeline_settings(),
           comparison_settings(),
           novelty_settings(),
           given_label_settings(),
           photo_attributes(),
           view_settings(),
           inspection_settings(),
       }) {
    for (const Setting& setting : group) all.push_back(setting);
  }
  return all;
}

const Setting* find_setting(const std::vector<Setting>& settings, std::string_view name) {
  const auto found = std::ranges::find(settings, name, &Setting::name);
  return found == settings.end() ? nullptr : &*found;
}

Record normalised(const Record& given) {
  Record changes;
  for (const auto& [name, value] : given) changes.set(hyphenated(lower_case(name)), value);
  return changes;
}

Record without_none(const Record& given) {
  Record kept;
  for (const auto& [name, value] : given) {
    if (!value.is_none()) kept.set(name, value);
  }
  return kept;
}

bool same_settings(Scene a, const Scene& b) {
  if (a.generated()) a.table = b.table;
  return a == b;
}

}  // namespace

void Attributes::apply(Workspace& workspace, const Record& changes) {
  const std::vector<Setting> settings = all_settings();
  Record batch = normalised(changes);
  for (const auto& [name, value] : batch)
    value.is_none() ? present_.erase(name) : present_.set(name, value);
  // Compared models start from the algorithm and its parameters, so all these are read together.
  Scene scene = workspace.scene();
  const bool of_models = std::ranges::any_of(batch, [&](const Field& change) {
    const std::string& name = change.name;
    return name == "algorithm" || name == "compare" ||
           (find_setting(settings, name) == nullptr && !name.starts_with("data-") &&
            !name.starts_with(kReducePrefix));
  });
  if (of_models && (present_.has("compare") || batch.has("compare"))) {
    for (const char* name : {"algorithm", "compare"}) batch.set(name, present_[name]);
    scene.models = Scene{}.models;
  }
  // Attributes that describe another are read again when that one changes.
  for (const Setting& setting : settings) {
    if (present_.has(setting.name) && batch.has(setting.describes))
      batch.set(setting.name, present_[setting.name]);
  }
  for (const auto& [name, value] : present_) {
    if (find_setting(settings, name) == nullptr &&
        (batch.has("algorithm") || batch.has("data") || batch.has("reduce")))
      batch.set(name, value);
  }
  if (batch.has("points") && batch["points"].is_none() && present_.has("data"))
    batch.set("data", present_["data"]);
  if (!batch["data"].is_none() && !batch.has("points")) {
    present_.erase("points");
    for (const Setting& setting : settings) {
      const bool of_points = setting.describes == "points" || setting.describes == "labels";
      if (of_points && !batch.has(setting.name)) present_.erase(setting.name);
    }
  }
  const bool was_edited = edited(workspace);
  build(workspace, std::move(scene), batch, false);
  if (!was_edited) accept(workspace);
}

void Attributes::replace(Workspace& workspace, const Record& attributes) {
  present_ = without_none(normalised(attributes));
  workspace.complaints.clear();
  restore(workspace, present_);
  accept(workspace);
}

void Attributes::restore(Workspace& workspace, const Record& attributes) {
  build(workspace, {.table = workspace.scene().table}, without_none(normalised(attributes)), true);
}

bool Attributes::edited(const Workspace& workspace) const {
  return !same_settings(authored_, workspace.scene());
}

int Attributes::revision(const Workspace& workspace) {
  if (!same_settings(counted_, workspace.scene())) ++revision_;
  const auto points = [](const Scene& scene) { return scene.generated() ? nullptr : scene.table; };
  if (points(counted_) != points(workspace.scene())) ++points_revision_;
  counted_ = workspace.scene();
  return revision_;
}

void Attributes::build(Workspace& workspace, Scene scene, const Record& changes, bool afresh) {
  const std::vector<Setting> settings = all_settings();
  const auto read = [&](When when) {
    for (const Setting& setting : settings) {
      const std::string name(setting.name);
      // A new Scene has its defaults already, but the view has to be put back to its own.
      if (setting.when != when || !(changes.has(name) || (afresh && when == When::view))) continue;
      workspace.attempt(name,
                        [&] { setting.read({workspace, scene, name, changes[name], changes}); });
    }
  };
  read(When::before_parameters);
  // A parameter that sets another, as `init` does `k`, has the last word.
  for (const bool last : {false, true}) {
    for (const Field& change : changes) {
      if (find_setting(settings, change.name) != nullptr ||
          overrides_another(workspace.catalogue, scene, change.name) != last)
        continue;
      workspace.attempt(change.name, [&] {
        set_parameter(workspace.catalogue, scene, change.name, change.value);
      });
    }
  }
  read(When::after_parameters);
  if (std::exchange(opened_, true)) {
    workspace.edit(scene);
  } else {
    workspace.open(scene);
    std::erase_if(workspace.events, [](const Event& event) { return event.type == "change"; });
  }
  // These come last, because an edit pauses and goes to the end.
  read(When::view);
}

Record write_attributes(const Workspace& workspace, Detail detail, Part part) {
  const std::vector<Setting> settings = all_settings();
  const Scene& scene = workspace.scene();
  const Written from{workspace, scene, workspace.presentation, detail};
  Record attributes;
  const auto write = [&](When when) {
    for (const Setting& setting : settings) {
      if (setting.when != when || setting.write == nullptr) continue;
      const bool of_points = setting.name == "points" || setting.describes == "points";
      if (part == (of_points ? Part::settings : Part::points)) continue;
      if (const Value value = setting.write(from); !value.is_none())
        attributes.set(setting.name, value);
    }
  };
  const auto write_stage = [&](const std::string& prefix, const Record& parameters) {
    if (part == Part::points) return;
    for (const auto& [parameter, value] : parameters) {
      const std::string name = prefix + hyphenated(parameter);
      const bool taken = find_setting(settings, name) != nullptr;
      attributes.set(taken ? scene.models[0].id + '-' + name : name,
                     value.shape().size() > 2 ? value : value_text(value));
    }
  };

  write(When::before_parameters);
  if (const Spec* dataset = workspace.dataset()) {
    write_stage("data-", from.parameters(*dataset, scene.source,
                                         playground_values(*dataset, {}, scene.seed)));
  }
  if (const Spec* reducer = workspace.reducer()) {
    const Track& track = workspace.track();
    write_stage(std::string(kReducePrefix),
                from.parameters(*reducer, scene.reduce,
                                track.fitting() ? Record{} : track.outcome.prepared.reduce.chosen));
  }
  write_stage("", from.parameters(0));
  for (const Stage& stage : scene.shelf) {
    if (detail == Detail::exact && stage.id != scene.models[0].id)
      write_stage(stage.id + '-', stage.chosen);
  }
  write(When::after_parameters);
  write(When::view);
  return attributes;
}

}  // namespace cp::inline app
