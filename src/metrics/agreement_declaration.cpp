#include <algorithm>
#include <array>

#include "declaration/labels.hpp"
#include "metrics/declarations.hpp"
#include "metrics/information.hpp"

namespace cp::inline metrics {
namespace {

struct Settings {
  Value labels_true;
  Value labels_pred;
  double beta = 0;
  double eps = 0;
  Average average_method{};
};

// In the order of `Average`.
constexpr std::array kAverageNames{"min", "geometric", "arithmetic", "max"};
constexpr int kMaxTableCells = 50'000'000;

Contingency table_of(const Arguments& arguments) {
  const auto settings = arguments.read<Settings>();
  const std::vector<int> classes = encode_labels(settings.labels_true).codes;
  const std::vector<int> clusters = encode_labels(settings.labels_pred).codes;
  if (classes.size() != clusters.size()) {
    throw Error(Error::kInvalidData,
                {"scores.error.lengths", {{"true", count(classes)}, {"pred", count(clusters)}}});
  }
  return {classes, clusters};
}

template <double (*score)(const Contingency&)>
Value plain_score(const Arguments& arguments) {
  return score(table_of(arguments));
}

template <double (*score)(const Contingency&, Average)>
Value averaged_score(const Arguments& arguments) {
  return score(table_of(arguments), arguments.read<Settings>().average_method);
}

template <double VMeasure::* part>
Value v_measure_part(const Arguments& arguments) {
  return v_measure(table_of(arguments), arguments.read<Settings>().beta).*part;
}

Value v_measure_parts(const Arguments& arguments) {
  const VMeasure parts = v_measure(table_of(arguments), arguments.read<Settings>().beta);
  return Record{{"homogeneity", parts.homogeneity},
                {"completeness", parts.completeness},
                {"v_measure", parts.v_measure}};
}

Value contingency_matrix(const Arguments& arguments) {
  const Contingency table = table_of(arguments);
  const int rows = count(table.class_sizes);
  const int columns = count(table.cluster_sizes);
  if (1.0 * rows * columns > kMaxTableCells) {
    throw Error(
        Error::kTooLarge,
        {"scores.error.table", {{"rows", rows}, {"columns", columns}, {"limit", kMaxTableCells}}});
  }
  Matrix counts(rows, columns, arguments.read<Settings>().eps);
  for (const auto [true_class, cluster, points] : table.cells)
    counts(true_class, cluster) += points;
  return counts;
}

Value pair_confusion_matrix(const Arguments& arguments) {
  const PairCounts pairs = count_pairs(table_of(arguments));
  return Matrix(2, 2, {pairs.neither, pairs.only_clusters, pairs.only_classes, pairs.both});
}

}  // namespace

void declare_agreement_scores(Catalogue& catalogue) {
  const auto add = [&catalogue](const char* name, Value (*call)(const Arguments&),
                                const Parameters& options = {}, const char* returns = "number") {
    const Parameters inputs{
        parameter("labels_true", &Settings::labels_true, {.types = takes::labels}),
        parameter("labels_pred", &Settings::labels_pred, {.types = takes::labels})};
    catalogue.functions.push_back({{.name = name, .parameters = options}, inputs, returns, call});
  };
  const Parameters beta{parameter("beta", &Settings::beta, {.initial = 1, .range = at_least(0)})};
  const Parameters eps{
      parameter("eps", &Settings::eps, {.types = takes::real | takes::none, .range = at_least(0)})};
  const Parameters average{parameter(
      "average_method", &Settings::average_method,
      {.initial = "arithmetic", .choices = {kAverageNames.begin(), kAverageNames.end()}})};
  add("homogeneity_score", v_measure_part<&VMeasure::homogeneity>);
  add("completeness_score", v_measure_part<&VMeasure::completeness>);
  add("v_measure_score", v_measure_part<&VMeasure::v_measure>, beta);
  add("homogeneity_completeness_v_measure", v_measure_parts, beta,
      "{ homogeneity: number; completeness: number; v_measure: number }");
  add("rand_score", plain_score<rand_index>);
  add("adjusted_rand_score", plain_score<adjusted_rand_index>);
  add("fowlkes_mallows_score", plain_score<fowlkes_mallows_index>);
  add("mutual_info_score", plain_score<mutual_information>);
  add("normalized_mutual_info_score", averaged_score<normalised_mutual_information>, average);
  add("adjusted_mutual_info_score", averaged_score<adjusted_mutual_information>, average);
  add("contingency_matrix", contingency_matrix, eps, "Tensor");
  add("pair_confusion_matrix", pair_confusion_matrix, {}, "Tensor");
}

}  // namespace cp::inline metrics
