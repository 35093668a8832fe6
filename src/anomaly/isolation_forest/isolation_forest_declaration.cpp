#include <algorithm>
#include <cmath>
#include <utility>

#include "anomaly/declarations.hpp"
#include "anomaly/isolation_forest/isolation_forest.hpp"
#include "declaration/run_hints.hpp"

namespace cp::inline anomaly {
namespace {

using Place = Control::Place;

constexpr Attribute<int> kTreeRows{"max_samples_"};
constexpr Attribute<Matrix> kNodes{"_nodes"};
constexpr Attribute<std::vector<int>> kRoots{"_roots"};

struct Settings {
  int n_estimators = 0;
  std::optional<double> max_samples;
  double max_features = 0;
  bool bootstrap = false;
};

constexpr int kUsualRows = 256;
constexpr int kNodeFields = 3;

// JavaScript cannot tell 1 from 1.0, so 1 is the share: all of them.
double amount_of(const char* name, double given, int total) {
  if (given <= 1) return std::max(1.0, std::floor(given * total));
  if (given == std::floor(given)) return given;
  throw Error(Error::kInvalidParameter,
              {"isolation-forest.error.amount", {{"name", name}, {"value", given}}});
}

IsolationOptions read_options(const Arguments& arguments, Model& model) {
  const auto settings = arguments.read<Settings>();
  const Matrix& X = arguments.X();
  const double rows = !settings.max_samples
                          ? std::min(kUsualRows, X.rows)
                          : amount_of("max_samples", *settings.max_samples, X.rows);
  if (rows > X.rows) {
    model.warnings.push_back(
        {"isolation-forest.warning.rows", {{"value", rows}, {"rows", X.rows}}});
  }
  const double columns = amount_of("max_features", settings.max_features, X.cols);
  if (columns > X.cols) {
    throw Error(Error::kInvalidParameter,
                {"detector.error.above_columns",
                 {{"name", "max_features"}, {"value", columns}, {"columns", X.cols}}});
  }
  const IsolationOptions options{settings.n_estimators,
                                 static_cast<int>(std::min<double>(rows, X.rows)),
                                 static_cast<int>(columns), settings.bootstrap};
  // Up to two nodes a row, each held about four times over.
  const int limit = static_cast<int>(kMemoryBudget / (256.0 * options.rows));
  if (options.trees <= limit) return options;
  throw Error(
      Error::kTooLarge,
      {"error.at_most", {{"name", "n_estimators"}, {"value", options.trees}, {"limit", limit}}});
}

Record attributes_of(const IsolationForest& forest, int rows) {
  Matrix nodes(0, kNodeFields);
  for (const IsolationForest::Node& node : forest.nodes) {
    const bool leaf = node.left == nodes.rows;
    const double fields[] = {leaf ? node.path : node.cut, 1.0 * node.column, 1.0 * node.left};
    nodes.append_row(fields);
  }
  return {kTreeRows(rows), kNodes(std::move(nodes)), kRoots(forest.roots)};
}

std::shared_ptr<const Scorer> restore(const Arguments& /*arguments*/, const Model& model) {
  auto forest = std::make_shared<IsolationForest>(model[kTreeRows]);
  forest->roots = model[kRoots];
  const Matrix& nodes = model[kNodes];
  for (int i = 0; i < nodes.rows; ++i) {
    IsolationForest::Node node{nodes(i, 0), static_cast<int>(nodes(i, 1)),
                               static_cast<int>(nodes(i, 2))};
    if (node.left == i) node.path = std::exchange(node.cut, kInfinity);
    forest->nodes.push_back(node);
  }
  return forest;
}

Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  const IsolationOptions options = read_options(arguments, model);
  RandomState random = random_state(arguments);
  IsolationForest forest(options.rows);
  co_await grow_forest(X, options, random, forest);
  model.attributes = attributes_of(forest, options.rows);
  std::vector<double> scores;
  if (model.watched || contamination_of(arguments)) co_await forest.score(X, scores);
  const auto detection = set_offset(arguments, model, std::move(scores), -0.5);
  if (!model.watched) co_return;
  co_await tell_detection(detection, forest, isolation_prelude(detection, forest), model.story);
}

int max_rows(const Arguments& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (24.0 * columns + 48));
}

Parameters parameters() {
  return {
      contamination_parameter("auto"),
      parameter("n_estimators", &Settings::n_estimators,
                {.initial = 100,
                 .range = at_least(1),
                 .control = {.place = Place::main, .low = 1, .high = 500, .logarithmic = true}}),
      parameter("max_samples", &Settings::max_samples,
                {.types = takes::real, .initial = "auto", .range = above(0), .choices = {"auto"}}),
      parameter("max_features", &Settings::max_features, {.initial = 1, .range = above(0)}),
      parameter("bootstrap", &Settings::bootstrap, {.initial = false}),
      jobs_parameter(),
      verbose_parameter(),
      random_state_parameter()};
}

}  // namespace

Estimator declare_isolation_forest() {
  return as_detector<fit, restored_scores<restore>>({.spec = {.id = "isolation-forest",
                                                              .name = "IsolationForest",
                                                              .parameters = parameters(),
                                                              .best_data = "blobs"},
                                                     .outputs = {kTreeRows},
                                                     .max_rows = max_rows,
                                                     .sklearn = {.module = "ensemble"}});
}

}  // namespace cp::inline anomaly
