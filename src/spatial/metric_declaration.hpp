#pragma once

#include "core/marks.hpp"
#include "declaration/arguments.hpp"
#include "spatial/metric.hpp"

// How declarations offer a metric, and how stories draw one.
namespace cp::inline spatial {

/// What `metric` and `p` say. Without them, distance is Euclidean.
struct MetricChoice {
  std::string name = "euclidean";
  double p = 2;

  bool is_precomputed() const { return name == "precomputed"; }
};

/// `metric`, with the library's default. The playground starts with Euclidean distance.
Parameter metric_parameter(const char* initial = "euclidean");
/// `p`, the order of the Minkowski metric. None means 2.
Parameter minkowski_p_parameter(Value initial = 2);

/// Appends `algorithm`, `leaf_size` and `n_jobs`. In scikit-learn they choose how neighbours are
/// found and never which, so any legal value is honoured by the one search that we have.
Parameters with_search_hints(Parameters parameters, int leaf_size = 30);

/// The metric that `metric` and `p` name.
Metric read_metric(const Arguments& arguments);
Metric metric_of(const MetricChoice& choice);
/// Refuses a row of zeros for cosine distance, or other than two columns for haversine.
void require_measurable(const Metric& metric, const Matrix& X);
/// The metric, which has been checked to measure `X`.
Metric read_metric(const Arguments& arguments, const Matrix& X);

/// Everything within `radius` of `at`, with the metric's true outline if there are two columns.
/// For cosine distance that is an endless wedge, drawn as far as `reach` from the origin, or else
/// to twice the distance of `at`.
Ball metric_ball(const Metric& metric, Point at, double radius, double reach = 0);

}  // namespace cp::inline spatial
