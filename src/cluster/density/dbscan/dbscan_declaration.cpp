#include "cluster/density/dbscan/dbscan_attributes.hpp"
#include "cluster/density/dbscan/dbscan_rounding.hpp"
#include "cluster/density/dbscan/dbscan_story.hpp"
#include "cluster/density/eps_guess.hpp"
#include "declaration/declaration.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline cluster {
namespace {

void set_attributes(const Matrix& X, const DbscanResult& result, Model& model) {
  std::vector<int> roles(X.rows);
  std::vector<int> cores(X.rows);
  int core_count = 0;
  for (int row = 0; row < X.rows; ++row) {
    roles[row] = static_cast<int>(result.roles[row]);
    cores[core_count] = row;
    core_count += result.roles[row] == Role::core ? 1 : 0;
  }
  cores.resize(core_count);
  model.set(kLabels, result.labels);
  model.set(kComponents, take_rows(X, cores));
  model.set(kCoreRows, std::move(cores));
  model.set(kRoles, std::move(roles));
}

Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  auto options = arguments.read<DbscanOptions>();
  const MeasuredRows rows = measured_rows(arguments, arguments.shared_X());
  options.metric = rows.metric;
  options.weights = sample_weights(arguments, X.rows);
  DbscanResult result;
  co_await dbscan(*rows.points, options, result);
  set_attributes(X, result, model);
  if (!model.watched) co_return;
  bool rounding_matters = false;
  co_await check_rounding(*rows.points, options, result, rounding_matters);
  model.story = dbscan_story(rows.points, std::move(options), std::move(result), rounding_matters);
}

// The input, the tree's copy and boxes, the components, and some numbers a row.
int max_rows(const Arguments& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (40.0 * columns + 64));
}

Record suggest(const Arguments& arguments, const Record& /*chosen*/) {
  const DensityGuess guess = guess_density(arguments.X(), read_metric(arguments));
  return {{"eps", guess.eps}, {"min_samples", guess.min_samples}};
}

}  // namespace

Estimator declare_dbscan() {
  using enum Control::Place;
  Parameters parameters{parameter("eps", &DbscanOptions::eps,
                                  {.initial = 0.5,
                                   .range = above(0),
                                   .control = {main, 0.002, 0.6, true, Control::Unit::span}}),
                        parameter("min_samples", &DbscanOptions::min_samples,
                                  {.initial = 5, .range = at_least(1), .control = {main, 1, 50}}),
                        metric_or_table_parameter(), minkowski_p_parameter({})};
  return {.spec = {.id = "dbscan",
                   .name = "DBSCAN",
                   .parameters = with_search_hints(std::move(parameters)),
                   .code_lines = 5,
                   .idea = "density",
                   .best_data = "moons",
                   .contrast = 2},
          .fit_signature = {{samples_input()}, {sample_weight_option()}},
          .outputs = {kLabels, kCoreRows, kComponents, kRoles},
          .fit = fit,
          .max_rows = max_rows,
          .suggest = suggest,
          .capabilities = has::core_points,
          .sklearn = {.module = "cluster"}};
}

}  // namespace cp::inline cluster
