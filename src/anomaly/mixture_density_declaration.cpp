// Scores a row by the logarithm of a Gaussian mixture's density there.
#include "anomaly/declarations.hpp"
#include "cluster/mixture/attributes.hpp"
#include "cluster/mixture/expectation.hpp"
#include "cluster/mixture/mixture_declaration.hpp"

namespace cp {
namespace {

class MixtureDensity final : public Scorer {
 public:
  explicit MixtureDensity(Mixture mixture) : mixture_(std::move(mixture)) {}

  Run score(const Matrix& X, std::vector<double>& scores) const override {
    Posterior posterior;
    co_await classify(X, mixture_, false, posterior);
    scores = std::move(posterior.log_densities);
  }

 private:
  Mixture mixture_;
};

/// The mixture's own story: its start, its rounds, and its result.
class MixturePrelude final : public Prelude {
 public:
  MixturePrelude(std::unique_ptr<Story> story, Mixture mixture)
      : story_(std::move(story)), mixture_(std::move(mixture)) {}

  int steps() const override { return story_->steps(); }
  Run prepare() override { return story_->prepare(); }
  Frame frame(int step) const override { return story_->frame(step); }

  Caption caption(int step) const override {
    return {story_->caption(step).message, step == 1 ? 1 : step < steps() ? 2 : 3};
  }

  void decorate(Frame& frame) const override {
    for (int key = 0; key < count(mixture_); ++key) {
      frame.marks.centres.push_back({mixture_[key].mean, 0, key, Centre::Shape::ring});
    }
    frame.figures.push_back({"mixture-density.figure.components", count(mixture_)});
  }

 private:
  std::unique_ptr<Story> story_;
  Mixture mixture_;
};

std::shared_ptr<const Scorer> restore(const Record& arguments, const Record& fitted) {
  return std::make_shared<MixtureDensity>(fitted_mixture(fitted, covariance_type(arguments)));
}

Run fit(const Record& arguments, Model& model) {
  Mixture mixture;
  co_await fit_mixture_model(arguments, mixture_options(arguments), model, mixture);
  const auto scorer = restore(arguments, model.attributes);
  std::vector<double> scores;
  co_await scorer->score(arguments["X"].matrix(), scores);
  const auto detection = set_offset(arguments, model, std::move(scores));
  if (!model.watched) co_return;
  auto prelude = std::make_unique<MixturePrelude>(std::move(model.story), std::move(mixture));
  co_await tell_detection(detection, *scorer, std::move(prelude), model.story);
}

Value score_samples(const Record& arguments, Model& model) {
  return restored_scores(arguments, model, restore);
}

Record suggest(const Record& arguments, const Record& /*chosen*/) {
  return suggest_mixture(arguments, 3);
}

}  // namespace

Estimator mixture_density_declaration() {
  Estimator estimator = mixture_estimator(10);
  estimator.spec.id = "mixture-density";
  estimator.spec.name = "MixtureDensityDetector";
  estimator.spec.parameters.insert(estimator.spec.parameters.begin(), contamination_parameter(0.1));
  estimator.methods.clear();
  estimator.suggest = suggest;
  return as_detector<fit, score_samples>(std::move(estimator));
}

}  // namespace cp
