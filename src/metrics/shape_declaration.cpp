#include <algorithm>
#include <cmath>

#include "declaration/arguments.hpp"
#include "declaration/labels.hpp"
#include "metrics/declarations.hpp"
#include "metrics/dispersion.hpp"
#include "metrics/silhouette.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline metrics {
namespace {

void require_some_clusters(const EncodedLabels& labels) {
  if (labels.class_count > 1 && labels.class_count < count(labels.codes)) return;
  throw Error(
      Error::kInvalidData,
      {"scores.error.clusters", {{"clusters", labels.class_count}, {"rows", count(labels.codes)}}});
}

EncodedLabels read_labels(const Record& arguments) {
  EncodedLabels labels = encode_labels(arguments["labels"]);
  const int rows = arguments["X"].matrix().rows;
  if (count(labels.codes) != rows) {
    throw Error(Error::kInvalidData,
                {"scores.error.rows", {{"labels", count(labels.codes)}, {"rows", rows}}});
  }
  require_some_clusters(labels);
  return labels;
}

void require_distances(const Matrix& X) {
  // What rounding may leave on the diagonal.
  constexpr double kNearlyZero = 1e-13;
  if (X.rows != X.cols) {
    throw Error(Error::kInvalidData,
                {"scores.error.not_square", {{"rows", X.rows}, {"columns", X.cols}}});
  }
  for (int i = 0; i < X.rows; ++i) {
    for (int j = 0; j < X.cols; ++j) {
      if (X(i, j) >= 0 && (i != j || X(i, j) <= kNearlyZero)) continue;
      throw Error(Error::kInvalidData,
                  {"scores.error.not_distance", {{"row", i}, {"column", j}, {"value", X(i, j)}}});
    }
  }
}

Matrix take_square(const Matrix& distances, const std::vector<int>& rows) {
  Matrix taken(count(rows), count(rows));
  for (int i = 0; i < taken.rows; ++i) {
    for (int j = 0; j < taken.cols; ++j) taken(i, j) = distances(rows[i], rows[j]);
  }
  return taken;
}

Silhouette silhouette_of(const Record& arguments) {
  Value X = arguments["X"];
  EncodedLabels labels = read_labels(arguments);
  const bool precomputed = arguments["metric"].is("precomputed");
  if (precomputed) require_distances(X.matrix());
  const Metric metric = read_metric(arguments, X.matrix());
  if (const Value& size = arguments["sample_size"]; !size.is_none()) {
    std::vector<int> rows = random_state(arguments).permutation(X.matrix().rows);
    if (size.number() < count(rows)) rows.resize(size.integer());
    X = precomputed ? take_square(X.matrix(), rows) : take_rows(X.matrix(), rows);
    for (int& row : rows) row = labels.codes[row];
    labels = encode_labels(rows);
    require_some_clusters(labels);
  }
  if (precomputed) return silhouette_of_distances(X.matrix(), labels.codes, labels.class_count);
  if (const int limit = most_rows_in_pairs(X.matrix().cols); X.matrix().rows > limit) {
    throw Error(Error::kTooLarge,
                {"scores.error.too_many",
                 {{"rows", X.matrix().rows}, {"columns", X.matrix().cols}, {"limit", limit}}});
  }
  Silhouette result;
  silhouette(X.matrix(), labels.codes, labels.class_count, metric, result).finish();
  return result;
}

template <double (*score)(const Matrix&, const std::vector<int>&, int)>
Value centroid_score(const Record& arguments) {
  const EncodedLabels labels = read_labels(arguments);
  return score(arguments["X"].matrix(), labels.codes, labels.class_count);
}

}  // namespace

int most_rows_in_pairs(double cost) {
  return static_cast<int>(std::sqrt(4e11 / (cost + 8)));
}

void declare_shape_scores(Catalogue& catalogue) {
  const auto add = [&catalogue](const char* name, const Parameters& options, const char* returns,
                                Value (*call)(const Record&)) {
    const Parameters inputs{samples_input(), {.name = "labels", .types = takes::labels}};
    catalogue.functions.push_back({{.name = name, .parameters = options}, inputs, returns, call});
  };
  Parameters options{metric_parameter(), minkowski_p_parameter()};
  options[0].choices.emplace_back("precomputed");
  add("silhouette_samples", options, "Float64Array",
      [](const Record& arguments) -> Value { return silhouette_of(arguments).values; });
  options.push_back(
      {.name = "sample_size", .types = takes::integer | takes::none, .range = at_least(1)});
  options.push_back(random_state_parameter());
  add("silhouette_score", options, "number",
      [](const Record& arguments) -> Value { return silhouette_of(arguments).mean(); });
  add("davies_bouldin_score", {}, "number", centroid_score<davies_bouldin>);
  add("calinski_harabasz_score", {}, "number", centroid_score<calinski_harabasz>);
}

}  // namespace cp::inline metrics
