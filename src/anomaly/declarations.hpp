#pragma once

#include <memory>

#include "anomaly/detector_story.hpp"
#include "declaration/declaration.hpp"

namespace cp::inline anomaly {

Estimator isolation_forest_declaration();
Estimator local_outlier_factor_declaration();
Estimator one_class_svm_declaration();
Estimator min_cov_det_declaration();
Estimator elliptic_envelope_declaration();
Estimator mixture_density_declaration();
Estimator pca_reconstruction_declaration();

// What the detectors share.

/// Rebuilds a detector from its attributes.
using Restore = std::shared_ptr<const Scorer> (*)(const Record& arguments, const Record& fitted);

/// `score_samples` of `X`. The restored detector stays in the model's cache.
Value restored_scores(const Record& arguments, Model& model, Restore restore);
template <Restore restore>
Value restored_scores(const Record& arguments, Model& model) {
  return restored_scores(arguments, model, restore);
}
/// The scores less `offset_`.
Value decisions(const Value& scores, const Model& model);
/// 1 for each inlier and -1 for each outlier.
Value verdicts(const Value& scores, const Model& model);

using MethodCall = decltype(Method::call);
using FitCall = decltype(Estimator::fit);
/// `fit`, on only the first `n_train` rows if that is given. A story then judges the others.
Run fit_detector(const Record& arguments, Model& model, FitCall fit, MethodCall score_samples);
/// Makes `estimator` a detector, with `offset_`, `n_train` and these three methods.
Estimator as_detector(Estimator estimator, MethodCall score_samples, MethodCall decision_function,
                      MethodCall predict);

template <FitCall fit, MethodCall score_samples>
Estimator as_detector(Estimator estimator) {
  estimator.fit = [](const Record& arguments, Model& model) {
    return fit_detector(arguments, model, fit, score_samples);
  };
  return as_detector(
      std::move(estimator), score_samples,
      [](const Record& arguments, Model& model) {
        return decisions(score_samples(arguments, model), model);
      },
      [](const Record& arguments, Model& model) {
        return verdicts(score_samples(arguments, model), model);
      });
}

/// `contamination`: a share of the rows or, if that is the default, "auto".
Parameter contamination_parameter(Value initial);
/// Sets `offset_` to `automatic`, or else so that the `contamination` share of `scores` is below.
std::shared_ptr<const Detection> set_offset(const Record& arguments, Model& model,
                                            std::vector<double> scores, double automatic = 0);
/// Refuses a single row.
void require_two_rows(const Matrix& X, const char* owner);

}  // namespace cp::inline anomaly
