#pragma once

#include "core/marks.hpp"
#include "core/message.hpp"
#include "declaration/arguments.hpp"
#include "spatial/metric.hpp"

// How declarations offer a metric, and how stories draw one.
namespace cp::inline spatial {

/// What `metric` and `p` say. Without them, distance is Euclidean.
struct MetricChoice {
  std::string name = "euclidean";
  double p = 2;
  /// None, or a record of `p`, `w`, `V` and `VI`, which take the place of these.
  Value metric_params;
  /// A weight for each column, for Minkowski distance.
  Value w;
  /// Each column's variance for seuclidean, or the covariance for Mahalanobis distance.
  Value V;
  /// The inverse of that covariance.
  Value VI;
  /// The search that was asked for.
  std::string algorithm;

  bool is_precomputed() const { return name == "precomputed"; }
};

/// `metric`, with the library's default. The playground starts with Euclidean distance.
Parameter metric_parameter(const char* initial = "euclidean");
/// The same with "precomputed", for which `X` is a table of distances. Read it with
/// `measured_rows`.
Parameter metric_or_table_parameter(const char* initial = "euclidean");
Parameter metric_params_parameter();
/// For a function: `metric`, what `metric_params` would hold, and `n_jobs`.
Parameters metric_options();
/// `p`, the order of the Minkowski metric. None means 2.
Parameter minkowski_p_parameter(Value initial = 2);

/// Appends `metric_params`, and `algorithm`, `leaf_size` and `n_jobs`. In scikit-learn these choose
/// how neighbours are found and never which, so any that suits the metric is honoured by the one
/// search that we have.
Parameters with_search_hints(Parameters parameters, int leaf_size = 30);

/// The metric that `metric` and `p` name.
Metric read_metric(const Arguments& arguments);
/// Refuses settings that are missing, or are not for so many `columns`; 0 checks no number of them.
Metric metric_of(MetricChoice choice, int columns = 0);
/// Refuses a row without a direction for cosine or correlation distance, other than two columns for
/// haversine, and a precomputed distance below 0.
void require_measurable(const Metric& metric, const Matrix& X);
/// The metric, which has been checked to measure `X`.
Metric read_metric(const Arguments& arguments, const Matrix& X);
/// Says so if the metric is haversine and `X` has what can be no latitude in radians; or is empty.
Message degrees_warning(const Arguments& arguments);

/// What an algorithm works on.
struct MeasuredRows {
  /// The rows of `X`, or for a table their numbers.
  std::shared_ptr<const Matrix> points;
  Metric metric;
};

/// Whether an algorithm takes the distance from one row to another for that of the way back.
enum class Symmetry : std::uint8_t { unneeded, needed };

/// Checks `X`, which must outlive the result, for the metric that the arguments name.
MeasuredRows measured_rows(const Arguments& arguments, std::shared_ptr<const Matrix> X,
                           Symmetry symmetry = Symmetry::unneeded);
/// The same for a table of distances: square, and but for rounding 0 on its diagonal.
MeasuredRows measured_table(const Matrix& table, Symmetry symmetry = Symmetry::unneeded);

/// Everything within `radius` of `at`, with the metric's true outline if there are two columns.
/// For cosine distance that is an endless wedge, drawn as far as `reach` from the origin, or else
/// to twice the distance of `at`.
Ball metric_ball(const Metric& metric, Point at, double radius, double reach = 0);

}  // namespace cp::inline spatial
