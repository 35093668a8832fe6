#pragma once

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "core/parameter.hpp"
#include "protocol/column.hpp"

namespace cp::inline protocol {

/// A generator or an algorithm, with the parameters that someone chose. The rest follow the data.
struct Stage {
  std::string id;
  Record chosen;

  bool operator==(const Stage&) const = default;
  auto fields() { return std::tie(id, chosen); }
};

/// The columns on the plot's axes.
struct Axes {
  int x = 0;
  int y = 1;

  bool operator==(const Axes&) const = default;
  auto fields() { return std::tie(x, y); }
};

/// The id of a scaling stage that is off. One without an id is on if a table needs it.
inline constexpr const char* kUnscaled = "none";
/// Sets a reducer's parameters apart from a model's, in attributes and in guides.
inline constexpr std::string_view kReducePrefix = "reduce-";

/// The stages between the points and the models.
struct PipelineSpec {
  Stage scale;
  /// Skipped if it has no id.
  Stage reduce;
  /// Whether the models see the reduced columns, rather than those that the reducer saw.
  bool cluster_reduced = false;

  bool operator==(const PipelineSpec&) const = default;
  auto fields() { return std::tie(scale, reduce, cluster_reduced); }
};

/// What the plot is asked to show.
struct ViewSpec {
  /// "columns", "3d", "embedding", "embedding-3d", or empty for what suits the data.
  std::string view;
  /// For x, y and z: a column's index or its name, or none for what suits the data.
  Value::List axes = Value::List(3);
  /// Whether the steps are the reducer's rather than the model's.
  bool reducer_steps = false;

  bool has_axes() const { return !axes[0].is_none() || !axes[1].is_none(); }
  /// The index that is asked for on one side, or else the side's own number.
  int column(int side, const std::vector<std::string>& names) const;
  /// Those for x and y, or the first two columns if the data lacks one of them.
  Axes plane(int columns, const std::vector<std::string>& names) const;
  bool operator==(const ViewSpec&) const = default;
  auto fields() { return std::tie(view, axes, reducer_steps); }
};

/// What makes a generated table. It has no generator for points that were given.
struct Recipe {
  Stage generator;
  double seed = 0;
  /// In place of the generator's own.
  Columns columns;

  bool operator==(const Recipe&) const = default;
  auto fields() { return std::tie(generator, seed, columns); }
};

/// The columns of what a generator returned for this recipe.
Columns generated_columns(const Recipe& recipe, const Record& generated);

/// All that decides one model's result and its picture, apart from points that were given.
struct FitSpec {
  Recipe recipe;
  PipelineSpec pipeline;
  Stage algorithm;
  ViewSpec view;
  double seed = 0;
  /// In novelty mode, how many of the first rows are trained on; otherwise 0.
  int trained = 0;

  bool operator==(const FitSpec&) const = default;
  auto fields() { return std::tie(recipe, pipeline, algorithm, view, seed, trained); }
};

/// What became of the points before the model saw them, and how the plot shows them.
struct Prepared {
  /// The scaler's id, or empty.
  std::string scale;
  /// If nobody asked for the scaler: the widest column's deviation over the narrowest's.
  double spread_ratio = 0;
  /// The reducer, with every parameter as it was used, and the columns that it gave.
  Stage reduce;
  int components = 0;
  /// Whether the model saw the reduced columns, and whether the plot shows them.
  bool on_reduced = false;
  bool embedded = false;
  bool reducer_steps = false;
  /// Whether the model's marks have a true place on the plot.
  bool marked = true;
  bool solid = false;
  Axes axes;
  int depth = 2;
  /// The columns on the plot; none if they are two of the table's own.
  Value places;
  /// The longest side of the box around what the model saw; 0 if that is the table.
  double span = 0;
  /// What `PanelSpec::only_if` can name.
  std::vector<std::string> traits;

  /// Whether a place on the plot is a place among the model's columns.
  bool direct() const { return !solid && on_reduced == embedded; }
  bool has(const std::string& trait) const { return std::ranges::count(traits, trait) > 0; }
  auto fields() {
    return std::tie(scale, spread_ratio, reduce, components, on_reduced, embedded, reducer_steps,
                    marked, solid, axes, depth, places, span, traits);
  }
};

/// The values that a stage runs with before the data has its say: the chosen ones, else the
/// playground's defaults, else the library's. `seed` is for a stage that has none of its own.
Record playground_values(const Spec& spec, const Record& chosen, double seed);

}  // namespace cp::inline protocol
