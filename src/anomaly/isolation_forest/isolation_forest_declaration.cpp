#include <algorithm>
#include <cmath>
#include <utility>

#include "anomaly/declarations.hpp"
#include "anomaly/isolation_forest/isolation_forest.hpp"
#include "declaration/arguments.hpp"

namespace cp::inline anomaly {
namespace {

using Place = Control::Place;

constexpr int kUsualRows = 256;
constexpr int kNodeFields = 3;

// JavaScript cannot tell 1 from 1.0, so 1 is the share: all of them.
double amount_of(const Record& arguments, const char* name, int total) {
  const double given = arguments[name].number();
  if (given <= 1) return std::max(1.0, std::floor(given * total));
  if (given == std::floor(given)) return given;
  throw Error(Error::kInvalidParameter,
              {"isolation-forest.error.amount", {{"name", name}, {"value", given}}});
}

IsolationOptions read_options(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  const double rows = arguments["max_samples"].is_text()
                          ? std::min(kUsualRows, X.rows)
                          : amount_of(arguments, "max_samples", X.rows);
  if (rows > X.rows) {
    model.warnings.push_back(
        {"isolation-forest.warning.rows", {{"value", rows}, {"rows", X.rows}}});
  }
  const double columns = amount_of(arguments, "max_features", X.cols);
  if (columns > X.cols) {
    throw Error(Error::kInvalidParameter,
                {"detector.error.above_columns",
                 {{"name", "max_features"}, {"value", columns}, {"columns", X.cols}}});
  }
  const IsolationOptions options{arguments["n_estimators"].integer(),
                                 static_cast<int>(std::min<double>(rows, X.rows)),
                                 static_cast<int>(columns), arguments["bootstrap"].flag()};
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
  return {{"max_samples_", rows}, {"_nodes", std::move(nodes)}, {"_roots", forest.roots}};
}

std::shared_ptr<const Scorer> restore(const Record& /*arguments*/, const Record& fitted) {
  auto forest = std::make_shared<IsolationForest>(fitted["max_samples_"].integer());
  forest->roots = fitted["_roots"].integers();
  const Matrix& nodes = fitted["_nodes"].matrix();
  for (int i = 0; i < nodes.rows; ++i) {
    IsolationForest::Node node{nodes(i, 0), static_cast<int>(nodes(i, 1)),
                               static_cast<int>(nodes(i, 2))};
    if (node.left == i) node.path = std::exchange(node.cut, kInfinity);
    forest->nodes.push_back(node);
  }
  return forest;
}

Run fit(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  const IsolationOptions options = read_options(arguments, model);
  RandomState random = random_state(arguments);
  IsolationForest forest(options.rows);
  co_await grow_forest(X, options, random, forest);
  model.attributes = attributes_of(forest, options.rows);
  std::vector<double> scores;
  if (model.watched || arguments["contamination"].is_number()) co_await forest.score(X, scores);
  const auto detection = set_offset(arguments, model, std::move(scores), -0.5);
  if (!model.watched) co_return;
  co_await tell_detection(detection, forest, isolation_prelude(detection, forest), model.story);
}

int max_rows(const Record& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (24.0 * columns + 48));
}

Parameters parameters() {
  return {contamination_parameter("auto"),
          {.name = "n_estimators",
           .types = takes::integer,
           .initial = 100,
           .range = at_least(1),
           .control = {.place = Place::main, .low = 1, .high = 500, .logarithmic = true}},
          {.name = "max_samples",
           .types = takes::real,
           .initial = "auto",
           .range = above(0),
           .choices = {"auto"}},
          {.name = "max_features", .types = takes::real, .initial = 1, .range = above(0)},
          {.name = "bootstrap", .types = takes::flag, .initial = false},
          {.name = "n_jobs", .types = takes::integer | takes::none},
          random_state_parameter()};
}

}  // namespace

Estimator isolation_forest_declaration() {
  return as_detector<fit, restored_scores<restore>>(
      {.spec = {"isolation-forest", "IsolationForest", parameters()},
       .outputs = {{"max_samples_", "number"}},
       .max_rows = max_rows});
}

}  // namespace cp::inline anomaly
