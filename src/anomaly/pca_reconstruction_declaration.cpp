#include <algorithm>

#include "anomaly/declarations.hpp"
#include "anomaly/pca_reconstruction_story.hpp"

namespace cp::inline anomaly {
namespace {

struct Settings {
  int n_components = 0;
};

/// Scores a row by minus its squared distance from the flat that some principal axes span.
class Reconstruction final : public Scorer {
 public:
  Reconstruction(Point mean, Matrix axes) : mean_(std::move(mean)), axes_(std::move(axes)) {}

  // With every axis kept, the errors would be rounding noise, and a threshold would split them.
  Run score(const Matrix& X, std::vector<double>& scores) const override {
    scores.assign(X.rows, 0);
    if (axes_.rows == X.cols) co_return;
    co_await reconstruction_errors(X, mean_, axes_, scores);
    for (double& score : scores) score = -score;
  }

 private:
  Point mean_;
  Matrix axes_;
};

std::shared_ptr<const Scorer> restore(const Arguments& /*arguments*/, const Model& model) {
  return std::make_shared<Reconstruction>(model[kMean], model[kComponents]);
}

Run fit(const Arguments& arguments, Model& model) {
  const Matrix& X = arguments.X();
  const int wanted = arguments.read<Settings>().n_components;
  const int axes = std::min(wanted, X.cols);
  require_two_rows(X, "PCAReconstructionDetector");
  require_at_most_rows("n_components", wanted, X.rows);
  if (axes == X.cols) {
    model.warnings.push_back({"pca-reconstruction.warning.exact", {{"value", wanted}}});
  }
  const PcaOptions options{.n_components = axes, .solver = PcaOptions::Solver::exact};
  RandomState unused(0);
  PcaResult result;
  co_await pca(X, options, unused, result);
  model.attributes = {kMean(result.mean), kComponents(result.components)};
  const auto scorer = restore(arguments, model);
  std::vector<double> scores;
  co_await scorer->score(X, scores);
  const auto detection = set_offset(arguments, model, std::move(scores));
  if (!model.watched) co_return;
  co_await tell_detection(detection, *scorer, reconstruction_prelude(detection, std::move(result)),
                          model.story);
}

int max_rows(const Arguments& /*arguments*/, int columns) {
  return static_cast<int>(kMemoryBudget / (48.0 * columns + 48));
}

Record suggest(const Arguments& arguments, const Record& /*chosen*/) {
  const Matrix& X = arguments.X();
  return {{"n_components", std::max(std::min(X.rows, X.cols) / 3, 1)}};
}

}  // namespace

Estimator declare_pca_reconstruction() {
  const Parameters parameters{
      contamination_parameter(0.1),
      parameter("n_components", &Settings::n_components,
                {.initial = 1,
                 .range = at_least(1),
                 .control = {.place = Control::Place::main, .low = 1, .high = 20},
                 .counts = true})};
  return as_detector<fit, restored_scores<restore>>({.spec = {.id = "pca-reconstruction",
                                                              .name = "PCAReconstructionDetector",
                                                              .parameters = parameters,
                                                              .best_data = "stretched"},
                                                     .outputs = {kMean, kComponents},
                                                     .max_rows = max_rows,
                                                     .suggest = suggest});
}

}  // namespace cp::inline anomaly
