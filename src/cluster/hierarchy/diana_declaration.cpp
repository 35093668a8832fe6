#include <algorithm>
#include <utility>

#include "cluster/hierarchy/declarations.hpp"
#include "cluster/hierarchy/diana.hpp"
#include "cluster/hierarchy/stories.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline cluster {
namespace {

// Memory would allow far more, but the quadratic time would not.
constexpr double kMostRows = 50000;

Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  require_one_cut(arguments, X.rows);
  std::vector<DianaSplit> splits;
  co_await diana(X, read_metric(arguments, X), model.watched, splits);
  CutTree tree = cut_and_report(merges_of(splits), arguments, model);
  model.attributes.set("divisive_coefficient_", divisive_coefficient(tree.merges));
  if (!model.watched) co_return;
  model.story = diana_story(arguments.shared_X(), std::move(splits), std::move(tree));
}

int max_rows(const Arguments& /*arguments*/, int columns) {
  return static_cast<int>(std::min(kMostRows, kMemoryBudget / (24.0 * columns)));
}

}  // namespace

Estimator declare_diana() {
  Estimator estimator{
      .spec = {.id = "diana",
               .name = "Diana",
               .parameters = {cut_count_parameter(), cut_height_parameter(), metric_parameter(),
                              minkowski_p_parameter(), metric_params_parameter()},
               .code_lines = 6,
               .idea = "hierarchy",
               .best_data = "blobs"},
      .outputs = tree_outputs(),
      .fit = fit,
      .max_rows = max_rows,
      .suggest = suggest_cut};
  estimator.outputs.push_back({"divisive_coefficient_", "number"});
  return estimator;
}

}  // namespace cp::inline cluster
