#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/scene/table.hpp"

namespace cp::inline app {

/// What an author adds to the picture of some points, each as its attribute has it; or none.
struct Annotations {
  /// A list (app/scene/notes.hpp).
  Value notes;
  /// A text for a step's number.
  Record captions;
  /// The two ends of the window, along x and along y.
  Value x_range;
  Value y_range;

  bool fixed() const { return !x_range.is_none() || !y_range.is_none(); }
  bool operator==(const Annotations&) const = default;
};

/// The name that a user has given to a cluster, with what tells that cluster in a later result.
struct GivenName {
  std::string name;
  std::vector<int> rows;
  int size = 0;

  bool operator==(const GivenName&) const = default;
};

/// The points, where they come from, and the choices that mean nothing for other points.
struct Data {
  enum class State : std::uint8_t { generated, given, pending, failed };
  State state = State::generated;
  /// It has an id only while the points are generated.
  Stage generator{"blobs"};
  /// For a generator, the last points that have arrived. Empty while pending, and on failure.
  TablePtr table = std::make_shared<Table>();
  /// Names for a generator's columns.
  Columns columns;
  /// While pending, and on failure: the attributes of the data, which need its table to be read.
  Record awaited;
  Message problem;
  ViewSpec view;
  /// In novelty mode a detector trains on this many of the first rows, and judges the others.
  int trained = 0;
  /// Up to two rows, in the order in which they were picked.
  std::vector<int> selected;
  /// Any number of rows, as a lasso or a card selects them: ascending integers, or none.
  Value selection;
  std::vector<GivenName> cluster_names;
  Annotations annotations;

  bool operator==(const Data&) const = default;
};

/// Everything that decides the result. It is cheap to copy, which is how undo works.
struct Scene {
  Data data;
  PipelineSpec pipeline;
  std::vector<Stage> models{{"kmeans"}};
  /// The models after the first, while the mode has only one, and the first's place among them
  /// (app/scene/comparison.hpp).
  std::vector<Stage> rivals;
  int place = 0;
  /// The choices made for generators and algorithms that are not in use, for when they are again.
  std::vector<Stage> shelf;
  /// Seeds every stage that has no seed of its own.
  double seed = 0;
  std::string mode = "explore";
  /// The settings that features keep, by their attributes' names.
  Record extras;

  const Table& table() const { return *data.table; }
  bool generated() const { return data.state == Data::State::generated; }
  bool given() const { return data.state == Data::State::given; }
  /// The rows of `data.selection` that the table has.
  std::span<const int> selection() const;
  Recipe recipe() const;
  Axes visible_axes() const { return data.view.plane(table().columns(), table().column_names()); }
  bool operator==(const Scene&) const = default;

  /// The stage with this id: the generator, the reducer, the first model, or else one on the shelf.
  Stage& stage(std::string_view id);
  /// Puts `stage`, which is one of this Scene's, on the shelf and takes `id` in its place.
  void swap_in(Stage& stage, std::string_view id);
  void set_generator(std::string_view id);
  /// From now on the points are these, and follow no generator.
  void set_points(TablePtr points);
  /// `rows` are ascending. The selection and the training rows follow their points.
  void keep_rows(std::span<const int> rows);
  /// Puts its choices in one order, so that Scenes which mean the same are equal.
  void tidy();
};

/// Whether they differ in no more than the selection, and the arrival of generated points.
bool same_settings(Scene a, const Scene& b);

/// Whether `next` has points of another source, rather than an edit of those `before`.
bool has_other_data(const Scene& before, const Scene& next);

/// Takes away the starts that were placed on the plot.
void drop_starts(const UiCatalogue& catalogue, Scene& scene);
/// Takes from `next`, a user's edit of `before`, the choices that were made for other points.
void drop_outlived(const UiCatalogue& catalogue, const Scene& before, Scene& next);

/// By id or by library name, in any letter case and with or without hyphens. Null if absent.
const Spec* find_spec(const std::vector<Spec>& specs, std::string_view name);

/// The parameter that is edited on the plot, or null.
const Parameter* plot_parameter(const Spec& spec);

/// Sets a checked value, and keeps the parameters that depend on it in step.
void choose(Stage& stage, const Spec& spec, const Parameter& parameter, const Value& value);

/// Lets a parameter follow its default or the data again.
void unchoose(Stage& stage, const Parameter& parameter);

}  // namespace cp::inline app
