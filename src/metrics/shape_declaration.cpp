#include <algorithm>
#include <cmath>

#include "declaration/labels.hpp"
#include "declaration/pausable.hpp"
#include "metrics/declarations.hpp"
#include "metrics/dispersion.hpp"
#include "metrics/silhouette.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline metrics {
namespace {

struct Settings {
  Value labels;
  std::optional<int> sample_size;
};

void require_some_clusters(const EncodedLabels& labels) {
  if (labels.class_count > 1 && labels.class_count < count(labels.codes)) return;
  throw Error(
      Error::kInvalidData,
      {"scores.error.clusters", {{"clusters", labels.class_count}, {"rows", count(labels.codes)}}});
}

EncodedLabels read_labels(const Arguments& arguments) {
  EncodedLabels labels = encode_labels(arguments.read<Settings>().labels);
  const int rows = arguments.X().rows;
  if (count(labels.codes) != rows) {
    throw Error(Error::kInvalidData,
                {"scores.error.rows", {{"labels", count(labels.codes)}, {"rows", rows}}});
  }
  require_some_clusters(labels);
  return labels;
}

Matrix take_square(const Matrix& distances, const std::vector<int>& rows) {
  Matrix taken(count(rows), count(rows));
  for (int i = 0; i < taken.rows; ++i) {
    for (int j = 0; j < taken.cols; ++j) taken(i, j) = distances(rows[i], rows[j]);
  }
  return taken;
}

Run silhouette_of(const Arguments& arguments, Silhouette& result) {
  Value X = arguments.samples();
  EncodedLabels labels = read_labels(arguments);
  const bool precomputed = arguments.read<MetricChoice>().is_precomputed();
  const Metric metric = measured_rows(arguments, X.shared_matrix()).metric;
  if (const auto size = arguments.read<Settings>().sample_size) {
    std::vector<int> rows = random_state(arguments).permutation(X.matrix().rows);
    if (*size < count(rows)) rows.resize(*size);
    X = precomputed ? take_square(X.matrix(), rows) : take_rows(X.matrix(), rows);
    for (int& row : rows) row = labels.codes[row];
    labels = encode_labels(rows);
    require_some_clusters(labels);
  }
  if (precomputed) {
    result = silhouette_of_distances(X.matrix(), labels.codes, labels.class_count);
    co_return;
  }
  if (const int limit = most_rows_in_pairs(X.matrix().cols); X.matrix().rows > limit) {
    throw Error(Error::kTooLarge,
                {"scores.error.too_many",
                 {{"rows", X.matrix().rows}, {"columns", X.matrix().cols}, {"limit", limit}}});
  }
  co_await silhouette(X.matrix(), labels.codes, labels.class_count, metric, result);
}

Run silhouette_samples(const Arguments& arguments, Value& values) {
  Silhouette result;
  co_await silhouette_of(arguments, result);
  values = std::move(result.values);
}

Run silhouette_score(const Arguments& arguments, Value& mean) {
  Silhouette result;
  co_await silhouette_of(arguments, result);
  mean = result.mean();
}

template <double (*score)(const Matrix&, const std::vector<int>&, int)>
Value centroid_score(const Arguments& arguments) {
  const EncodedLabels labels = read_labels(arguments);
  return score(arguments.X(), labels.codes, labels.class_count);
}

}  // namespace

int most_rows_in_pairs(double cost) {
  return static_cast<int>(std::sqrt(4e11 / (cost + 8)));
}

void declare_shape_scores(Catalogue& catalogue) {
  const auto add = [&catalogue](const char* name, const Parameters& options, const char* returns,
                                Value (*call)(const Arguments&)) {
    const Parameters inputs{samples_input(),
                            parameter("labels", &Settings::labels, {.types = takes::labels})};
    catalogue.functions.push_back({{.name = name, .parameters = options}, inputs, returns, call});
  };
  Parameters options = metric_options();
  add("silhouette_samples", options, "Float64Array", pausable<silhouette_samples>());
  options.push_back(parameter("sample_size", &Settings::sample_size, {.range = at_least(1)}));
  options.push_back(random_state_parameter());
  add("silhouette_score", options, "number", pausable<silhouette_score>());
  add("davies_bouldin_score", {}, "number", centroid_score<davies_bouldin>);
  add("calinski_harabasz_score", {}, "number", centroid_score<calinski_harabasz>);
}

}  // namespace cp::inline metrics
