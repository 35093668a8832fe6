// Scores a row by the logarithm of a Gaussian mixture's density there.
#include "anomaly/declarations.hpp"
#include "anomaly/mixture_density_story.hpp"
#include "cluster/mixture/attributes.hpp"
#include "cluster/mixture/expectation.hpp"
#include "cluster/mixture/mixture_declaration.hpp"

namespace cp::inline anomaly {
namespace {

class MixtureDensity final : public Scorer {
 public:
  explicit MixtureDensity(Mixture mixture) : mixture_(std::move(mixture)) {}

  Run score(const Matrix& X, std::vector<double>& scores) const override {
    Posterior posterior;
    co_await find_posterior(X, mixture_, false, posterior);
    scores = std::move(posterior.log_densities);
  }

 private:
  Mixture mixture_;
};

std::shared_ptr<const Scorer> restore(const Arguments& arguments, const Model& model) {
  return std::make_shared<MixtureDensity>(fitted_mixture(model, covariance_type(arguments)));
}

Run fit(const Arguments& arguments, Model& model) {
  Mixture mixture;
  co_await fit_mixture_model(arguments, mixture_options(arguments), model, mixture);
  const auto scorer = restore(arguments, model);
  std::vector<double> scores;
  co_await scorer->score(arguments.X(), scores);
  const auto detection = set_offset(arguments, model, std::move(scores));
  if (!model.watched) co_return;
  auto prelude = mixture_prelude(std::move(model.story), std::move(mixture));
  co_await tell_detection(detection, *scorer, std::move(prelude), model.story);
}

Record suggest(const Arguments& arguments, const Record& /*chosen*/) {
  return suggest_mixture(arguments, 3);
}

}  // namespace

Estimator declare_mixture_density() {
  Estimator estimator = mixture_estimator(10);
  estimator.spec.id = "mixture-density";
  estimator.spec.name = "MixtureDensityDetector";
  estimator.spec.parameters.insert(estimator.spec.parameters.begin(), contamination_parameter(0.1));
  estimator.spec.best_data = "unequal";
  estimator.methods.clear();
  estimator.suggest = suggest;
  return as_detector<fit, restored_scores<restore>>(std::move(estimator));
}

}  // namespace cp::inline anomaly
