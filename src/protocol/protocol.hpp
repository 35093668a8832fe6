#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "core/panel.hpp"
#include "core/parameter.hpp"
#include "core/story.hpp"

// What the page (src/app) and the worker (src/engine) say to each other.
namespace cp::inline protocol {

/// What the playground can offer. The build writes it to a file, so the page has it at once.
struct UiCatalogue {
  std::vector<Spec> datasets;
  std::vector<Spec> algorithms;
  std::vector<PanelSpec> panels;
  std::vector<Spec> scalers;
  std::vector<Spec> reducers;

  auto fields() { return std::tie(datasets, algorithms, panels, scalers, reducers); }
};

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

  /// These, or the first two columns if the data lacks one of them.
  Axes within(int columns) const { return x < columns && y < columns ? *this : Axes{}; }
  bool operator==(const Axes&) const = default;
  auto fields() { return std::tie(x, y); }
};

/// The id of a scaling stage that is off. One without an id is on if a table needs it.
inline constexpr const char* kUnscaled = "none";
/// Sets a reducer's parameters apart from a model's, in attributes and in guides.
inline constexpr std::string_view kReducePrefix = "reduce-";

/// What the plot is asked to show, besides its `Axes`.
struct ViewSpec {
  /// "columns", "3d", "embedding", "embedding-3d", or empty for what suits the data.
  std::string view;
  /// The third column of a 3-D view.
  int depth = 2;
  /// The columns for x, y and z, where they were given by name.
  std::vector<std::string> names{"", "", ""};
  /// Whether the steps are the reducer's rather than the model's.
  bool reducer_steps = false;

  /// The column that is named for one of the three sides, or else `fallback`.
  int column(int side, int fallback, const std::vector<std::string>& columns) const;
  Axes named(Axes axes, const std::vector<std::string>& columns) const {
    return {column(0, axes.x, columns), column(1, axes.y, columns)};
  }
  bool operator==(const ViewSpec&) const = default;
  auto fields() { return std::tie(view, depth, names, reducer_steps); }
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

/// Each model has these lanes. A request replaces the one that is running in its lane, and a new
/// fit cancels all the others. Each analysis has a query lane of its own.
enum class Lane : std::uint8_t { fit, step, insight, query };
inline constexpr int kLanes = 4;

struct Request {
  int model = 0;
  Lane lane = Lane::fit;
  /// Comes back with each reply, so that answers to an older Scene are recognised.
  int ticket = 0;
  /// The step to tell, or the row to inspect.
  int index = 0;

  Query query;
  /// The true classes, for a query that reads them and for a fit that has a reducer.
  std::vector<int> classes;
  /// Only stops what is running in its lane, and gets no reply.
  bool cancel = false;

  /// The rest is for a fit. Its points come from `source` if that has an id, or else from `points`,
  /// or else they are those of the session's last fit.
  Stage source;
  Value points;
  Stage algorithm;
  double seed = 0;
  Axes axes;
  Stage scale;
  Stage reduce;
  bool cluster_reduced = false;
  ViewSpec sight;
  /// Whether the points follow a generator, even if they are sent.
  bool generated = false;
  std::vector<std::string> column_names;

  auto fields() {
    return std::tie(model, lane, ticket, index, query, classes, cancel, source, points, algorithm,
                    seed, axes, scale, reduce, cluster_reduced, sight, generated, column_names);
  }
};

/// A step, projected onto the axes.
struct Shot {
  int step = 0;
  Caption caption;
  Frame frame;

  auto fields() { return std::tie(step, caption, frame); }
};

/// What a fit gave, apart from its last step.
struct Outcome {
  /// Every parameter, as it was used.
  Record parameters;
  Record attributes;
  std::vector<Message> warnings;
  double milliseconds = 0;
  Prepared prepared;

  auto fields() { return std::tie(parameters, attributes, warnings, milliseconds, prepared); }
};

struct Reply {
  int model = 0;
  Lane lane = Lane::fit;
  int ticket = 0;
  /// Below 1 for a report on work that goes on.
  double progress = 1;
  Message problem;
  std::string problem_code;
  /// `{X, y}`, in the first reply to a request that has a source.
  Value generated;
  Outcome outcome;
  Shot shot;
  Insight insight;
  Panel panel;

  auto fields() {
    return std::tie(model, lane, ticket, progress, problem, problem_code, generated, outcome, shot,
                    insight, panel);
  }
};

/// The values that a stage runs with before the data has its say: the chosen ones, else the
/// playground's defaults, else the library's. `seed` is for a stage that has none of its own.
Record playground_values(const Spec& spec, const Record& chosen, double seed);

/// The `feature_names` of a generator's result, if it has any.
std::vector<std::string> feature_names(const Record& generated);

/// The side of the square image that each row is, going by the columns' names; otherwise 0.
int image_side(const std::vector<std::string>& column_names);

}  // namespace cp::inline protocol
