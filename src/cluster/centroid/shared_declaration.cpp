#include <algorithm>

#include "cluster/centroid/declarations.hpp"
#include "declaration/arguments.hpp"
#include "spatial/metric_declaration.hpp"
#include "spatial/nearest_centre.hpp"
#include "spatial/point_columns.hpp"

namespace cp::inline cluster {
namespace {

using Place = Control::Place;

Value predict(const Record& arguments, Model& model) {
  return nearest_centres(arguments["X"].matrix(), centres_of(model));
}

Value transform(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  const Matrix& centres = centres_of(model);
  const Metric metric = read_metric(arguments, X);
  require_room(X.rows, centres.rows);
  return cross_distances(X, centres, metric);
}

Value score(const Record& arguments, Model& model) {
  const Matrix& X = arguments["X"].matrix();
  const Matrix& centres = centres_of(model);
  return -inertia_of(X, read_weights(arguments), nearest_centres(X, centres), centres);
}

}  // namespace

Parameter n_clusters_parameter(int initial) {
  return {.name = "n_clusters",
          .types = takes::integer,
          .initial = initial,
          .range = at_least(1),
          .control = {.place = Place::main, .low = 1, .high = 12}};
}

Parameter init_parameter(const char* initial, bool placeable) {
  Parameter init{.name = "init",
                 .initial = initial,
                 .choices = {"k-means++", "random"},
                 .control = {.place = Place::more}};
  if (placeable) {
    init.types = takes::matrix;
    init.control = {.place = Place::plot, .counted_by = "n_clusters"};
  }
  return init;
}

Parameter n_init_parameter(Value initial) {
  Parameter n_init{.name = "n_init",
                   .types = takes::integer,
                   .initial = std::move(initial),
                   .range = at_least(1),
                   .control = {.place = Place::more, .low = 1, .high = 20}};
  if (n_init.initial.is_text()) n_init.choices = {"auto"};
  return n_init;
}

Parameter max_iter_parameter(int initial) {
  return {.name = "max_iter",
          .types = takes::integer,
          .initial = initial,
          .range = at_least(1),
          .control = {.place = Place::more, .low = 1, .high = 300, .logarithmic = true}};
}

Parameter tol_parameter(double initial) {
  Parameter tol{.name = "tol", .types = takes::real, .initial = initial, .range = at_least(0)};
  if (initial > 0)
    tol.control = {.place = Place::more, .low = 1e-8, .high = 1, .logarithmic = true};
  return tol;
}

Parameter algorithm_parameter() {
  return {.name = "algorithm", .initial = "lloyd", .choices = {"lloyd", "elkan"}};
}

Parameter verbose_parameter() {
  return {.name = "verbose", .types = takes::integer, .initial = 0, .range = between(0, 0)};
}

Parameter copy_x_parameter() {
  return {.name = "copy_x", .types = takes::flag, .initial = true};
}

Signature weighted_signature(const char* returns) {
  return {{samples_input()}, {sample_weight_option()}, returns};
}

std::vector<Output> centre_outputs(std::initializer_list<Output> more) {
  std::vector<Output> outputs{
      {"cluster_centers_", "Tensor"}, {"labels_", "Int32Array"}, {"inertia_", "number"}};
  for (const Output& output : more) outputs.push_back(output);
  return outputs;
}

const Matrix& centres_of(const Model& model) {
  return model.attributes["cluster_centers_"].matrix();
}

Method predict_method() {
  return {"predict", {{samples_input()}, {}, "Int32Array"}, predict};
}
Method transform_method() {
  return {"transform", {{samples_input()}, {}, "Tensor"}, transform};
}
Method score_method() {
  return {"score", weighted_signature("number"), score};
}

Record suggest_clusters(const Record& arguments, const Record& /*chosen*/) {
  const Value& init = arguments["init"];
  Record suggested{{"n_clusters", init.is_array() ? init.matrix().rows
                                                  : std::min(3, arguments["X"].matrix().rows)}};
  if (arguments.has("n_init")) suggested.set("n_init", init.is_array() ? 1 : 10);
  return suggested;
}

int rows_within_budget(double numbers_per_row) {
  return static_cast<int>(kMemoryBudget / sizeof(double) / numbers_per_row);
}

void require_room(int rows, int columns) {
  if (rows > rows_within_budget(columns)) throw Error(Error::kTooLarge, {"error.out_of_memory"});
}

std::vector<double> read_weights(const Record& arguments) {
  std::vector<double> weights = sample_weights(arguments, arguments["X"].matrix().rows);
  bool any = weights.empty();
  for (int i = 0; i < count(weights); ++i) {
    any = any || weights[i] > 0;
    if (weights[i] >= 0) continue;
    throw Error(Error::kInvalidParameter,
                {"kmeans.error.negative_weight", {{"row", i}, {"value", weights[i]}}});
  }
  if (!any) throw Error(Error::kInvalidParameter, {"kmeans.error.zero_weights"});
  return weights;
}

KMeansOptions read_kmeans_options(const Record& arguments, int random_starts) {
  const Matrix& X = arguments["X"].matrix();
  require_at_most_rows(arguments, "n_clusters", X.rows);
  KMeansOptions options{.n_clusters = arguments["n_clusters"].integer(),
                        .max_iter = arguments["max_iter"].integer(),
                        .tol = arguments["tol"].number(),
                        .elkan = arguments["algorithm"].is("elkan"),
                        .weights = read_weights(arguments)};
  const Value& init = arguments["init"];
  if (init.is_array()) {
    require_shape(arguments, "init", {options.n_clusters, X.cols});
    options.seeding = Seeding::given;
    options.start = init.matrix();
    return options;
  }
  if (init.is("random")) {
    options.seeding = Seeding::random;
    options.n_init = random_starts;
  }
  if (arguments["n_init"].is_number()) options.n_init = arguments["n_init"].integer();
  return options;
}

void warn_of_empty_clusters(const std::vector<int>& labels, int clusters, Model& model) {
  std::vector<int> used(clusters);
  for (const int label : labels) used[label] = 1;
  const int found = std::ranges::count(used, 1);
  if (found == clusters) return;
  model.warnings.push_back({"kmeans.warning.few_clusters", {{"found", found}, {"k", clusters}}});
}

void warn_of_max_iter(const Record& arguments, Model& model) {
  model.warnings.push_back({"kmeans.warning.max_iter", {{"max_iter", arguments["max_iter"]}}});
}

}  // namespace cp::inline cluster
