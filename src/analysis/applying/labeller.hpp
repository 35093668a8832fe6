#pragma once

#include <memory>
#include <vector>

#include "analysis/analysis.hpp"

namespace cp::inline analysis {

/// The fitted stages that take a new point to a cluster: the scaler, the reducer if the model sees
/// its columns, and the model. The probe's vote (analysis/explaining/predictor.hpp) stands in for a
/// model that cannot predict, and for a reducer that cannot place new points.
class Labeller {
 public:
  explicit Labeller(const Inquiry& inquiry);

  /// Comes before `label` and `saved_steps`.
  Run prepare();
  /// A label for each row of `X`, which has the table's columns, and a score: a detector's own, or
  /// else the distance to the cluster's mean.
  Run label(const Matrix& X, std::vector<int>& labels, std::vector<double>& scores) const;
  /// As the `steps` of a stored `Pipeline` (web/library/composites/pipeline.ts).
  Value saved_steps() const;

  bool votes() const { return votes_; }
  /// Whether the vote is held before the reduction, which new points cannot follow.
  bool skips_reducer() const { return skips_reducer_; }
  bool core_only() const;
  int neighbours() const;
  /// A point that has no voter within this distance is noise.
  double reach() const;
  /// Whether the last step says 1 for an inlier, where the playground says 0.
  bool detects() const;

 private:
  const Matrix& seen() const;
  Run fit_last(const Estimator& estimator, Record parameters, Record inputs);
  Value ask(std::string_view method, const Value& rows) const;

  const Inquiry& inquiry_;
  std::vector<int> labels_;
  std::vector<std::shared_ptr<Transformer>> stages_;
  bool skips_reducer_ = false;
  bool votes_ = false;
  std::vector<int> voters_;
  /// Null if the model itself is the last step.
  std::unique_ptr<Fit> last_;
};

}  // namespace cp::inline analysis
