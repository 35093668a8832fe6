#include <algorithm>

#include "declaration/declaration.hpp"
#include "declaration/result_size.hpp"
#include "linalg/products.hpp"
#include "spatial/metric_declaration.hpp"
#include "spatial/point_columns.hpp"

namespace cp::inline metrics {
namespace {

struct Others {
  Value Y;
};

/// As in SciPy, X alone supplies the variances that are not given.
MetricChoice with_spread_of(const Matrix& X, MetricChoice choice) {
  const bool by_column = choice.name == "seuclidean";
  if (!choice.V.is_none() || !choice.VI.is_none() || (!by_column && choice.name != "mahalanobis"))
    return choice;
  Matrix spread(X.cols, 1, column_variances(X));
  if (!by_column) {
    require_cells(X.cols, X.cols);
    scatter_matrix(X, column_means(X), spread).finish();
  }
  for (double& entry : spread.data) entry *= (by_column ? X.rows : 1) / std::max(X.rows - 1.0, 1.0);
  choice.V = by_column ? Value(spread.data) : Value(spread);
  return choice;
}

Value distances(const Arguments& arguments) {
  const Matrix& X = arguments.X();
  const Value given = arguments.read<Others>().Y;
  const auto choice = arguments.read<MetricChoice>();
  const bool is_alone = given.is_none() || given == arguments.samples();
  const Metric metric = metric_of(is_alone ? with_spread_of(X, choice) : choice, X.cols);
  require_measurable(metric, X);
  const Matrix& Y = given.is_none() ? X : given.matrix();
  if (metric.is_precomputed()) {
    require_shape("X", arguments.samples(), {X.rows, Y.rows});
    return arguments.samples();
  }
  if (!given.is_none()) {
    require_shape("Y", given, {Y.rows, X.cols});
    require_measurable(metric, Y);
    if (const Message warning = degrees_warning(arguments.with_samples(given)); !warning.empty())
      throw Error(Error::kInvalidData, warning);
  }
  require_cells(X.rows, Y.rows);
  return cross_distances(X, Y, metric);
}

}  // namespace

Function declare_pairwise_distances() {
  Parameters options = metric_options();
  return {.spec = {.name = "pairwise_distances", .parameters = options},
          .inputs = {samples_input(),
                     parameter("Y", &Others::Y, {.types = takes::matrix | takes::none})},
          .returns = "Tensor",
          .call = distances};
}

}  // namespace cp::inline metrics
