#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "core/panel.hpp"
#include "core/parameter.hpp"
#include "core/story.hpp"

// What the page (src/app) and the worker (src/engine) say to each other.
namespace cp {

/// What the playground can offer. The build writes it to a file, so the page has it at once.
struct Offer {
  std::vector<Spec> datasets;
  std::vector<Spec> algorithms;
  std::vector<PanelSpec> panels;

  auto fields() { return std::tie(datasets, algorithms, panels); }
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
  /// The true classes, for a query that reads them.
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

  auto fields() {
    return std::tie(model, lane, ticket, index, query, classes, cancel, source, points, algorithm,
                    seed, axes);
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

  auto fields() { return std::tie(parameters, attributes, warnings, milliseconds); }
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

}  // namespace cp
