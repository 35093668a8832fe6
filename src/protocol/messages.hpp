#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "core/panel.hpp"
#include "core/story.hpp"
#include "protocol/fit_spec.hpp"
#include "protocol/own_columns.hpp"

// What the page (src/app) and the worker (src/engine) say to each other.
namespace cp::inline protocol {

/// A small picture of a data set, or of an algorithm's result on the data that shows it best.
struct Thumbnail {
  std::string id;
  Matrix places;
  /// Empty for a data set.
  std::vector<int> labels;

  auto fields() { return std::tie(id, places, labels); }
};

/// What the playground can offer. The build writes it to a file, so the page has it at once.
struct UiCatalogue {
  std::vector<Spec> datasets;
  std::vector<Spec> algorithms;
  std::vector<PanelSpec> panels;
  std::vector<Spec> scalers;
  std::vector<Spec> reducers;
  std::vector<Thumbnail> thumbnails;

  auto fields() { return std::tie(datasets, algorithms, panels, scalers, reducers, thumbnails); }
};

/// Each model has these lanes. A request replaces the one that is running in its lane, and a new
/// fit cancels all the others. Each analysis has a query lane of its own.
enum class Lane : std::uint8_t { fit, step, insight, query };
inline constexpr int kLanes = 4;

struct FitRequest {
  FitSpec spec;
  /// The points are made by the spec's recipe, or else are these, or else are those of the
  /// session's last fit.
  bool generate = false;
  Value points;
  Columns columns;
  /// The true classes, if there is a reducer to read them.
  std::vector<int> classes;

  auto fields() { return std::tie(spec, generate, points, columns, classes); }
};

struct StepRequest {
  int step = 0;

  auto fields() { return std::tie(step); }
};

struct InspectRequest {
  int row = 0;

  auto fields() { return std::tie(row); }
};

/// A table's own columns on their way. They are large, so neither end copies them.
struct SharedColumns {
  std::shared_ptr<const OwnColumns> columns = std::make_shared<OwnColumns>();
  /// Whether they are left out, being the same as the first model was last sent.
  bool as_before = false;

  // Only a new one is ever read into.
  auto fields() { return std::tie(const_cast<OwnColumns&>(*columns), as_before); }
};

struct QueryRequest {
  Query query;
  /// The true classes, if the analysis reads them.
  std::vector<int> classes;
  /// One, if it reads them.
  std::vector<SharedColumns> own;

  auto fields() { return std::tie(query, classes, own); }
};

/// Stops what is running in a lane, and gets no reply.
struct CancelRequest {
  Lane lane = Lane::fit;
  std::string analysis;

  auto fields() { return std::tie(lane, analysis); }
};

struct Request {
  /// The first four are in the order of `Lane`.
  std::variant<FitRequest, StepRequest, InspectRequest, QueryRequest, CancelRequest> what;
  /// Comes back with each reply, so that answers to an older Scene are recognised.
  int ticket = 0;
  int model = 0;

  /// Its lane, and in the query lane its analysis.
  CancelRequest place() const {
    if (const auto* cancel = std::get_if<CancelRequest>(&what)) return *cancel;
    const auto* asked = std::get_if<QueryRequest>(&what);
    return {static_cast<Lane>(what.index()), asked != nullptr ? asked->query.id : ""};
  }
  auto fields() { return std::tie(what, ticket, model); }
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
  /// `{X, y}`, in the first reply to a request to generate.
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

}  // namespace cp::inline protocol
