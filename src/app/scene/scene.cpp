#include "app/scene/scene.hpp"

#include <algorithm>
#include <numeric>

#include "app/scene/first_view.hpp"
#include "core/text.hpp"
#include "protocol/projection.hpp"

namespace cp::inline app {
namespace {

std::string letters_of(std::string_view name) {
  return joined(split(lower_case(name), "-_ "), "");
}

/// The few items are inserted one by one, which is less code to download than a sort.
template <class Item, class Items>
std::vector<Item> in_order(const Items& items, std::string Item::* name) {
  std::vector<Item> sorted;
  for (const Item& item : items)
    sorted.insert(std::ranges::upper_bound(sorted, item.*name, {}, name), item);
  return sorted;
}

void put_in_order(Record& record) {
  for (const Field& field : in_order(std::exchange(record, {}), &Field::name))
    record.set(field.name, field.value);
}

/// The row of `next` that is this row of `before`, or -1. A file that is read again with other
/// choices makes other points, but from the same lines.
int same_row(const Table& before, const Table& next, int row) {
  if (row >= before.rows()) return -1;
  if (before.lineage == next.lineage) return next.row_of(before.ids[row]);
  // The points that were added by hand come last.
  const auto found =
      std::ranges::lower_bound(next.lines, before.lines[row],
                               [](int line, int wanted) { return line >= 0 && line < wanted; });
  const bool kept = found != next.lines.end() && *found >= 0 && *found == before.lines[row];
  return kept ? static_cast<int>(found - next.lines.begin()) : -1;
}

void carry_names(const Table& before, const Table& next, std::vector<GivenName>& names) {
  if (names.empty() || &before == &next) return;

  if (before.lineage != next.lineage &&
      (before.lines.empty() || next.lines.empty() || before.file->cells != next.file->cells))
    return names.clear();
  for (GivenName& name : names) {
    const double each = 1.0 * name.size / count(name.rows);
    for (int& row : name.rows) row = same_row(before, next, row);
    if (std::erase(name.rows, -1) > 0) name.size = static_cast<int>(each * count(name.rows));
  }
  std::erase_if(names, [](const GivenName& name) { return name.rows.empty(); });
}

}  // namespace

std::span<const int> Scene::selection() const {
  if (data.selection.is_none()) return {};
  const std::vector<int>& rows = data.selection.integers();
  return {rows.begin(), std::ranges::lower_bound(rows, table().rows())};
}

Recipe Scene::recipe() const {
  return generated() ? Recipe{data.generator, seed, data.columns} : Recipe{};
}

Stage& Scene::stage(std::string_view id) {
  if (data.generator.id == id) return data.generator;
  if (pipeline.reduce.id == id) return pipeline.reduce;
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

void Scene::set_generator(std::string_view id) {
  swap_in(data.generator, id);
  data.state = Data::State::generated;
  data.awaited = {};
  data.problem = {};
}

void Scene::set_points(TablePtr points) {
  data.trained = std::min(data.trained, table().rows());
  set_generator("");
  data.state = Data::State::given;
  data.columns.clear();
  data.table = std::move(points);
}

void Scene::keep_rows(std::span<const int> rows) {
  const auto kept_before = [&](int row) {
    return static_cast<int>(std::ranges::lower_bound(rows, row) - rows.begin());
  };
  std::vector<int> still;
  int place = 0;
  for (const int row : selection()) {
    while (place < count(rows) && rows[place] < row) ++place;
    if (place < count(rows) && rows[place] == row) still.push_back(place);
  }
  data.selection = still.empty() ? Value() : Value(std::move(still));
  set_points(with_only(table(), rows));
  data.trained = kept_before(data.trained);
  std::erase_if(data.selected, [&](int row) { return !std::ranges::binary_search(rows, row); });
  for (int& row : data.selected) row = kept_before(row);
}

void Scene::tidy() {
  std::erase_if(shelf, [&](const Stage& each) {
    return each.chosen.empty() || each.id == models[0].id || each.id == data.generator.id ||
           each.id == pipeline.reduce.id;
  });
  shelf = in_order(shelf, &Stage::id);
  for (std::vector<Stage>* stages : {&models, &rivals, &shelf}) {
    for (Stage& each : *stages) put_in_order(each.chosen);
  }
  for (Record* each : {&data.generator.chosen, &pipeline.reduce.chosen, &data.awaited, &extras})
    put_in_order(*each);
}

bool same_settings(Scene a, const Scene& b) {
  if (!a.given()) a.data.table = b.data.table;
  a.data.selected = b.data.selected;
  a.data.selection = b.data.selection;
  return a == b;
}

bool has_other_data(const Scene& before, const Scene& next) {
  return next.generated() ? next.data.generator.id != before.data.generator.id
                          : next.table().lineage != before.table().lineage;
}

void drop_starts(const UiCatalogue& catalogue, Scene& scene) {
  for (std::vector<Stage>* stages : {&scene.models, &scene.rivals, &scene.shelf}) {
    for (Stage& stage : *stages) {
      const Spec* spec = find_spec(catalogue.algorithms, stage.id);
      const Parameter* starts = spec != nullptr ? plot_parameter(*spec) : nullptr;
      if (starts != nullptr && stage.chosen[starts->name].is_array()) unchoose(stage, *starts);
    }
  }
}

void drop_outlived(const UiCatalogue& catalogue, const Scene& before, Scene& next) {
  Data& data = next.data;
  const bool other_data = has_other_data(before, next);
  if (!next.generated()) carry_names(before.table(), next.table(), data.cluster_names);
  if (next.generated() && other_data) data.cluster_names.clear();
  if (other_data) {
    // Novelty mode stays on, and trains on all of the new points.
    if (before.data.trained > 0) data.trained = next.generated() ? kMaxPoints : data.table->rows();
    data.view = {};
    if (next.pipeline.reduce.id.empty() && suits_projection(catalogue, next))
      data.view.view = kProjectionView;
    data.annotations = {};
    data.columns.clear();
    // Scenes of format 1 kept kilometres by switching the scaler off.
    if (has_place(before.table().schema) && next.pipeline.scale.id == kUnscaled)
      next.pipeline.scale = {};
  }
  if (other_data || (next.generated() && next.recipe() != before.recipe())) {
    data.selected.clear();
    data.selection = {};
  }
  // Starts are places among the columns that the model sees.
  const PipelineSpec& was = before.pipeline;
  const PipelineSpec& now = next.pipeline;
  const bool other_columns = now.scale != was.scale || now.cluster_reduced != was.cluster_reduced ||
                             (now.cluster_reduced && now.reduce != was.reduce);
  if (other_data || other_columns) drop_starts(catalogue, next);
}

const Spec* find_spec(const std::vector<Spec>& specs, std::string_view name) {
  auto found = std::ranges::find(specs, name, &Spec::id);
  if (found == specs.end() && !name.empty()) {
    const std::string wanted = letters_of(name);
    found = std::ranges::find_if(specs, [&](const Spec& spec) {
      return !wanted.empty() && (letters_of(spec.id) == wanted || letters_of(spec.name) == wanted);
    });
  }
  return found == specs.end() ? nullptr : &*found;
}

const Parameter* plot_parameter(const Spec& spec) {
  const auto found = std::ranges::find_if(spec.parameters, [](const Parameter& parameter) {
    return parameter.control.place == Control::Place::plot;
  });
  return found == spec.parameters.end() ? nullptr : &*found;
}

void choose(Stage& stage, const Spec& spec, const Parameter& parameter, const Value& value) {
  // The library can generate more points than the playground holds.
  if (parameter.name == "n_samples")
    require_room(value.is_array() ? std::reduce(value.reals().begin(), value.reals().end())
                                  : value.number());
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
