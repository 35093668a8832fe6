#pragma once

#include <memory>
#include <optional>

#include "analysis/inspection.hpp"
#include "classify/neighbour_vote.hpp"
#include "spatial/metric_declaration.hpp"
#include "spatial/search/neighbours.hpp"

namespace cp::inline analysis {

/// The clustered points that vote on a new one, for a model that has no `predict`.
struct KnnVoters {
  bool core_only;
  Matrix points;
  std::vector<int> labels;
  int clusters;
  std::optional<NeighbourIndex> index;
};

bool only_cores_vote(const Inquiry& inquiry);
/// Ascending. `labels` are the result's.
std::vector<int> voting_rows(const Inquiry& inquiry, const std::vector<int>& labels);
/// A new point with no voter this near is noise. Infinite unless that is asked for.
double noise_distance(const Inquiry& inquiry);

/// It is kept with the model, because a probe asks again on every move of the pointer.
std::shared_ptr<const KnnVoters> knn_voters_of(const Inquiry& inquiry);

/// What a model says of points that it was not fitted to.
class Predictor {
 public:
  explicit Predictor(const Inquiry& inquiry)
      : knn(has_output(inquiry.estimator, kLabels.name) &&
                    find_method(inquiry.estimator, "predict") == nullptr
                ? knn_voters_of(inquiry)
                : nullptr),
        inquiry_(inquiry),
        middle_(column_means(inquiry.points())) {}

  /// Columns that are not on the axes get their mean.
  Point point_at(double x, double y) const {
    Point point = middle_;
    if (count(point) > 1) point[inquiry_.axes.y] = y;
    point[inquiry_.axes.x] = x;
    return point;
  }

  double noise_distance() const { return limit_; }

  Voters voters() const { return {knn->labels, knn->clusters}; }

  /// Appends a label for each place. After a vote, `neighbours` holds those who took part.
  Run predict(const Matrix& places, std::vector<int>& labels) {
    if (!knn) {
      const bool detects = inquiry_.estimator.spec.kind == Spec::Kind::detect;
      const Value predicted = call_on(inquiry_, "predict", places);
      // A detector's inliers are 1 in the library, and the one cluster on the plot.
      for (const int label : predicted.integers())
        labels.push_back(detects ? std::min(label, 0) : label);
    } else if (!knn->index) {
      labels.resize(labels.size() + places.rows, kNoise);
    } else {
      read_metric(inquiry_.arguments, places);
      const int k = std::min(inquiry_.option("neighbors").integer(), knn->points.rows);
      co_await knn->index->nearest_to_each(places, k, neighbours);
      const std::vector<int> winners = vote_winners(neighbours, voters());
      for (int i = 0; i < places.rows; ++i)
        labels.push_back(neighbours.distances(i, 0) > limit_ ? kNoise : winners[i]);
    }
  }

  const std::shared_ptr<const KnnVoters> knn;
  NeighbourTable neighbours;

 private:
  const Inquiry& inquiry_;
  Point middle_;
  double limit_ = analysis::noise_distance(inquiry_);
};

/// The options that a `Predictor` reads.
Parameters vote_options();

}  // namespace cp::inline analysis
