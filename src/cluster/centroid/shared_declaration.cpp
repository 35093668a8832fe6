#include <algorithm>

#include "cluster/centroid/declarations.hpp"
#include "declaration/result_size.hpp"
#include "spatial/metric_declaration.hpp"
#include "spatial/nearest_centre.hpp"
#include "spatial/point_columns.hpp"

namespace cp::inline cluster {
namespace {

using Place = Control::Place;

Value predict(const Arguments& arguments, Model& model) {
  return nearest_centres(arguments.X(), model[kCentres]);
}

Value transform(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  const Matrix& centres = model[kCentres];
  const Metric metric = read_metric(arguments, X);
  require_cells(X.rows, centres.rows);
  return cross_distances(X, centres, metric);
}

Value score(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  const Matrix& centres = model[kCentres];
  return -inertia_of(X, read_weights(arguments), nearest_centres(X, centres), centres);
}

}  // namespace

Parameter n_clusters_parameter(Member member) {
  return parameter("n_clusters", member,
                   {.initial = 8,
                    .range = at_least(1),
                    .control = {.place = Place::main, .low = 1, .high = 12},
                    .counts = true});
}

Parameter init_parameter(const char* initial, bool placeable) {
  Parameter init = parameter(
      "init", &KMeansStart::init,
      {.initial = initial, .choices = {"k-means++", "random"}, .control = {.place = Place::more}});
  if (placeable) {
    init.types = takes::matrix;
    init.control = {.place = Place::plot, .counted_by = "n_clusters"};
  }
  return init;
}

Parameter n_init_parameter(Value initial) {
  Parameter n_init = parameter("n_init", &KMeansStart::n_init,
                               {.types = takes::integer,
                                .initial = std::move(initial),
                                .range = at_least(1),
                                .control = {.place = Place::more, .low = 1, .high = 20}});
  if (n_init.initial.is_text()) n_init.choices = {"auto"};
  return n_init;
}

Parameter max_iter_parameter(int initial, Member member) {
  return parameter("max_iter", member,
                   {.initial = initial,
                    .range = at_least(1),
                    .control = {.place = Place::more, .low = 1, .high = 300, .logarithmic = true}});
}

Parameter tol_parameter(double initial) {
  Parameter tol = parameter("tol", &KMeansOptions::tol, {.initial = initial, .range = at_least(0)});
  if (initial > 0)
    tol.control = {.place = Place::more, .low = 1e-8, .high = 1, .logarithmic = true};
  return tol;
}

Parameter algorithm_parameter() {
  return parameter("algorithm", &KMeansOptions::elkan,
                   {.initial = "lloyd", .choices = {"lloyd", "elkan"}});
}

Parameter copy_x_parameter() {
  return {.name = "copy_x", .types = takes::flag, .initial = true};
}

Signature weighted_signature(const char* returns) {
  return {{samples_input()}, {sample_weight_option()}, returns};
}

std::vector<Output> centre_outputs(std::initializer_list<Output> more) {
  std::vector<Output> outputs{kCentres, kLabels, kInertia};
  for (const Output& output : more) outputs.push_back(output);
  return outputs;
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

Record suggest_clusters(const Arguments& arguments, const Record& /*chosen*/) {
  const Value init = arguments.read<KMeansStart>().init;
  Record suggested{
      {"n_clusters", init.is_array() ? init.matrix().rows : std::min(3, arguments.X().rows)}};
  if (arguments.has("n_init")) suggested.set("n_init", init.is_array() ? 1 : 10);
  return suggested;
}

int rows_within_budget(double numbers_per_row) {
  return static_cast<int>(kMemoryBudget / sizeof(double) / numbers_per_row);
}

std::vector<double> read_weights(const Arguments& arguments) {
  std::vector<double> weights = sample_weights(arguments, arguments.X().rows);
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

KMeansOptions read_kmeans_options(const Arguments& arguments, int random_starts) {
  const Matrix& X = arguments.X();
  auto options = arguments.read<KMeansOptions>();
  require_at_most_rows("n_clusters", options.n_clusters, X.rows);
  options.weights = read_weights(arguments);
  const auto [init, n_init] = arguments.read<KMeansStart>();
  if (init.is_array()) {
    require_shape("init", init, {options.n_clusters, X.cols});
    options.seeding = Seeding::given;
    options.start = init.matrix();
    return options;
  }
  if (init.is("random")) {
    options.seeding = Seeding::random;
    options.n_init = random_starts;
  }
  if (n_init) options.n_init = *n_init;
  return options;
}

void warn_of_empty_clusters(const std::vector<int>& labels, int clusters, Model& model) {
  std::vector<int> used(clusters);
  for (const int label : labels) used[label] = 1;
  const int found = std::ranges::count(used, 1);
  if (found == clusters) return;
  model.warnings.push_back({"kmeans.warning.few_clusters", {{"found", found}, {"k", clusters}}});
}

void warn_of_max_iter(int max_iter, Model& model) {
  model.warnings.push_back({"kmeans.warning.max_iter", {{"max_iter", max_iter}}});
}

}  // namespace cp::inline cluster
