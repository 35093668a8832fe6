#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/scene/table.hpp"

namespace cp::inline app {

/// Everything that decides the result. It is cheap to copy, which is how undo works.
struct Scene {
  TablePtr table = std::make_shared<Table>();
  /// The generator that the points follow. It has no id once they were given or edited.
  Stage source{"blobs"};
  /// The stages between the points and the models. A reducer without an id is skipped; a scaler
  /// without one is left to the engine.
  Stage scale;
  Stage reduce;
  /// Whether the models see the reduced columns, rather than those that the reducer saw.
  bool cluster_reduced = false;
  std::vector<Stage> models{{"kmeans"}};
  /// The models after the first, while the mode has only one (app/scene/comparison.hpp).
  std::vector<Stage> rivals;
  /// The choices made for generators and algorithms that are not in use, for when they are again.
  std::vector<Stage> shelf;
  /// Seeds every stage that has no seed of its own.
  double seed = 0;
  Axes axes;
  ViewSpec sight;
  std::string mode = "explore";
  /// The attributes of Photo mode that someone chose (features/photo/photo_state.hpp).
  Record photo;
  /// In novelty mode, the id from which points are new (app/scene/novelty.hpp); otherwise 0.
  int first_novel_id = 0;
  /// The labels that someone typed (features/labelling/labelling_state.hpp).
  Value given_labels;

  bool generated() const { return !source.id.empty(); }
  Axes visible_axes() const {
    return sight.named(axes, table->column_names).within(table->columns());
  }
  bool operator==(const Scene&) const = default;

  /// The stage with this id: the source, the reducer, the first model, or else one on the shelf.
  Stage& stage(std::string_view id);
  /// Puts `stage`, which is the source or a model, on the shelf and takes `id` in its place.
  void swap_in(Stage& stage, std::string_view id);
  /// From now on the points are these, and follow no generator.
  void set_points(TablePtr points);
};

/// By id or by library name, in any letter case and with or without hyphens. Null if absent.
const Spec* find_spec(const std::vector<Spec>& specs, std::string_view name);

/// The parameter that is edited on the plot, or null.
const Parameter* plot_parameter(const Spec& spec);

/// The parameter that `k` stands for, or null.
const Parameter* count_parameter(const Spec& spec);

/// Sets a checked value, and keeps the parameters that depend on it in step.
void choose(Stage& stage, const Spec& spec, const Parameter& parameter, const Value& value);

/// Lets a parameter follow its default or the data again.
void unchoose(Stage& stage, const Parameter& parameter);

}  // namespace cp::inline app
