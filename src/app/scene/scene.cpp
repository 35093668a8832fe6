#include "app/scene/scene.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

namespace cp::inline app {
namespace {

std::string letters_of(std::string_view name) {
  std::string letters;
  for (const unsigned char c : name) {
    if (c != '-' && c != '_' && c != ' ') letters += static_cast<char>(std::tolower(c));
  }
  return letters;
}

/// The library can generate more points than the playground holds.
void require_room(const Value& sizes) {
  double rows = sizes.is_number() ? sizes.number() : 0;
  if (sizes.is_array()) rows = std::reduce(sizes.reals().begin(), sizes.reals().end());
  if (rows <= kMaxPoints) return;
  throw Error(Error::kTooLarge,
              {"problem.too_many_points", {{"rows", rows}, {"limit", kMaxPoints}}});
}

}  // namespace

Stage& Scene::stage(std::string_view id) {
  if (source.id == id) return source;
  if (reduce.id == id) return reduce;
  if (models[0].id == id) return models[0];
  const auto found = std::ranges::find(shelf, id, &Stage::id);
  return found != shelf.end() ? *found : shelf.emplace_back(Stage{std::string(id)});
}

void Scene::swap_in(Stage& stage, std::string_view id) {
  if (stage.id == id) return;
  const auto found = std::ranges::find(shelf, id, &Stage::id);
  Stage next = found != shelf.end() ? *found : Stage{std::string(id)};
  std::erase_if(shelf,
                [&](const Stage& other) { return other.id == next.id || other.id == stage.id; });
  if (!stage.chosen.empty()) shelf.push_back(stage);
  stage = std::move(next);
}

void Scene::set_points(TablePtr points) {
  // A generator's points are all trained on, however often they were drawn again.
  if (generated() && first_novel_id > 0) first_novel_id = table->next_id;
  swap_in(source, "");
  table = std::move(points);
}

const Spec* find_spec(const std::vector<Spec>& specs, std::string_view name) {
  const std::string wanted = letters_of(name);
  const auto found = std::ranges::find_if(specs, [&](const Spec& spec) {
    return spec.id == name || letters_of(spec.id) == wanted || letters_of(spec.name) == wanted;
  });
  return found == specs.end() || wanted.empty() ? nullptr : &*found;
}

const Parameter* plot_parameter(const Spec& spec) {
  const auto found = std::ranges::find_if(spec.parameters, [](const Parameter& parameter) {
    return parameter.control.place == Control::Place::plot;
  });
  return found == spec.parameters.end() ? nullptr : &*found;
}

const Parameter* count_parameter(const Spec& spec) {
  const Parameter* clusters = find_parameter(spec.parameters, "n_clusters");
  return clusters != nullptr ? clusters : find_parameter(spec.parameters, "n_components");
}

void choose(Stage& stage, const Spec& spec, const Parameter& parameter, const Value& value) {
  if (parameter.name == "n_samples") require_room(value);
  const Control& control = parameter.control;
  stage.chosen.set(parameter.name, value);
  if (!control.replaces.empty() && !value.is_none()) stage.chosen.set(control.replaces, {});
  if (!control.counted_by.empty() && value.is_array())
    stage.chosen.set(control.counted_by, value.shape()[0]);
  const Parameter* placed = plot_parameter(spec);
  if (placed == nullptr || placed->control.counted_by != parameter.name) return;
  const Value& rows = stage.chosen[placed->name];
  if (rows.is_array() && rows.shape()[0] != value.number()) stage.chosen.erase(placed->name);
}

void unchoose(Stage& stage, const Parameter& parameter) {
  const std::string& replaced = parameter.control.replaces;
  stage.chosen.erase(parameter.name);
  if (!replaced.empty() && stage.chosen[replaced].is_none()) stage.chosen.erase(replaced);
}

}  // namespace cp::inline app
