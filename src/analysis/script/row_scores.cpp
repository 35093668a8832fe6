#include "analysis/script/row_scores.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/inspection.hpp"
#include "cluster/label_counts.hpp"
#include "core/pick.hpp"
#include "core/rows_between.hpp"
#include "metrics/silhouette.hpp"
#include "spatial/metric_declaration.hpp"

namespace cp::inline analysis {
namespace {

/// Pairs times columns: a few seconds of silhouettes.
constexpr double kMostWork = 4e9;
constexpr int kMostSilhouettes = 20'000;
constexpr int kRowsAtATime = 1000;

/// The largest entry in each row of what a method says of the points.
Run ask_model(const Inquiry& inquiry, const Method& method, std::vector<double>& scores) {
  const Matrix& X = inquiry.points();
  for (int first = 0; first < X.rows; first += kRowsAtATime) {
    const int rows = std::min(kRowsAtATime, X.rows - first);
    const Value answer = call_on(inquiry, method.name, rows_between(X, first, first + rows));
    const Matrix& said = answer.matrix();
    for (int i = 0; i < rows; ++i)
      scores[first + i] = *std::max_element(said.row(i), said.row(i + 1));
    co_yield Checkpoint{0.99 * first / X.rows};
  }
}

std::vector<double> distances_to_means(const Matrix& X, const std::vector<int>& labels) {
  const Matrix means = cluster_means(X, labels);
  std::vector<double> distances(X.rows);
  for (int i = 0; i < X.rows; ++i) distances[i] = distance_to_mean(X.row(i), means, labels[i]);
  return distances;
}

/// Noise has no score.
Run judge_clusters(const Inquiry& inquiry, std::vector<int> labels, std::vector<double>& scores,
                   const char*& kind) {
  const std::vector<int> rows = labelled_rows(labels);
  if (rows.empty()) co_return;
  std::erase_if(labels, [](int label) { return label < 0; });
  const Matrix X = take_rows(inquiry.points(), rows);
  const int clusters = std::ranges::max(labels) + 1;
  Silhouette result;
  if (std::ranges::min(labels) + 1 < clusters && X.rows <= kMostSilhouettes &&
      0.5 * X.rows * X.rows * X.cols <= kMostWork) {
    kind = "silhouette";
    const Metric metric =
        inquiry.arguments.has("metric") ? read_metric(inquiry.arguments) : Metric();
    co_await silhouette(X, labels, clusters, metric, result);
  } else {
    result.values = distances_to_means(X, labels);
  }
  for (int i = 0; i < X.rows; ++i) scores[rows[i]] = result.values[i];
}

Run row_scores(const Inquiry& inquiry, Panel& panel) {
  const Record& attributes = inquiry.model.attributes;
  const Frame last = inquiry.story().frame(inquiry.story().steps());
  // A density estimate has no labels, and scores its points as a detector does.
  const bool detects = inquiry.estimator.spec.kind == Spec::Kind::detect || last.labels.empty();
  const Value& own = attributes[detects ? "negative_outlier_factor_" : "probabilities_"];
  const Method* method =
      find_method(inquiry.estimator, detects ? "score_samples" : "predict_proba");
  const char* kind = detects ? "normality" : "probability";
  std::vector<double> scores(inquiry.points().rows, std::numeric_limits<double>::quiet_NaN());
  if (own.is_array()) {
    // In novelty mode these are only of the rows that were trained on.
    if (own.reals().size() < scores.size()) co_await ask_model(inquiry, *method, scores);
    std::ranges::copy(own.reals(), scores.begin());
  } else if (method != nullptr) {
    co_await ask_model(inquiry, *method, scores);
  } else {
    kind = "distance";
    co_await judge_clusters(inquiry, last.labels, scores, kind);
  }
  std::vector<int> roles(last.labels.size());
  for (int i = 0; i < count(roles); ++i) {
    roles[i] = detects || last.roles.empty() ? exported_role(last.labels[i], detects)
                                             : static_cast<int>(last.roles[i]);
  }
  panel.values = {{"kind", kind}, {"scores", std::move(scores)}, {"roles", std::move(roles)}};
}

}  // namespace

Matrix cluster_means(const Matrix& X, const std::vector<int>& labels) {
  Matrix means(count_clusters(labels), X.cols);
  std::vector<int> sizes(means.rows);
  for (int i = 0; i < X.rows; ++i) {
    if (labels[i] < 0) continue;
    const int size = ++sizes[labels[i]];
    for (int j = 0; j < X.cols; ++j) means(labels[i], j) += (X(i, j) - means(labels[i], j)) / size;
  }
  return means;
}

double distance_to_mean(const double* point, const Matrix& means, int label) {
  static const Metric kEuclidean;
  if (label < 0 || label >= means.rows) return std::numeric_limits<double>::quiet_NaN();
  return kEuclidean.distance(point, means.row(label), means.cols);
}

int exported_role(int label, bool detected) {
  // `ROLES` begins with those of `Role`.
  constexpr int kMember = 4;
  constexpr int kInlier = 5;
  constexpr int kOutlier = 6;
  if (detected) return label < 0 ? kOutlier : kInlier;
  return label < 0 ? static_cast<int>(Role::noise) : kMember;
}

Analysis row_scores_analysis() {
  return {{.id = "row_scores", .fold = PanelSpec::Fold::none}, always, row_scores};
}

}  // namespace cp::inline analysis
