#pragma once

#include <memory>

#include "anomaly/detector_story.hpp"
#include "declaration/declaration.hpp"

namespace cp::inline anomaly {

// What the detectors share.

/// Rows that score below it are outliers.
inline constexpr Attribute<double> kOffset{"offset_"};
/// The scores of the fitted rows, for a detector that scores them otherwise than new ones.
inline constexpr Attribute<std::vector<double>> kOwnScores{"negative_outlier_factor_"};

/// Rebuilds a detector from its attributes.
using Restore = std::shared_ptr<const Scorer> (*)(const Arguments& arguments, const Model& model);

/// `score_samples` of `X`. The restored detector stays in the model's cache.
Value restored_scores(const Arguments& arguments, Model& model, Restore restore);
template <Restore restore>
Value restored_scores(const Arguments& arguments, Model& model) {
  return restored_scores(arguments, model, restore);
}
/// The scores less `offset_`.
Value decisions(const Value& scores, const Model& model);
/// 1 for each inlier and -1 for each outlier.
Value verdicts(const Value& scores, const Model& model);

using MethodCall = decltype(Method::call);
using FitCall = decltype(Estimator::fit);
/// `fit`, on only the first `n_train` rows if that is given. A story then judges the others.
Run fit_detector(const Arguments& arguments, Model& model, FitCall fit, MethodCall score_samples);
/// Makes `estimator` a detector, with `offset_`, `n_train` and these three methods.
Estimator as_detector(Estimator estimator, MethodCall score_samples, MethodCall decision_function,
                      MethodCall predict);

template <FitCall fit, MethodCall score_samples>
Estimator as_detector(Estimator estimator) {
  estimator.fit = [](const Arguments& arguments, Model& model) {
    return fit_detector(arguments, model, fit, score_samples);
  };
  return as_detector(
      std::move(estimator), score_samples,
      [](const Arguments& arguments, Model& model) {
        return decisions(score_samples(arguments, model), model);
      },
      [](const Arguments& arguments, Model& model) {
        return verdicts(score_samples(arguments, model), model);
      });
}

/// `contamination`: a share of the rows or, if that is the default, "auto".
Parameter contamination_parameter(Value initial);
/// Empty for "auto".
std::optional<double> contamination_of(const Arguments& arguments);
/// Sets `offset_` to `automatic`, or else so that the `contamination` share of `scores` is below.
std::shared_ptr<const Detection> set_offset(const Arguments& arguments, Model& model,
                                            std::vector<double> scores, double automatic = 0);
/// Refuses a single row.
void require_two_rows(const Matrix& X, const char* owner);

}  // namespace cp::inline anomaly
