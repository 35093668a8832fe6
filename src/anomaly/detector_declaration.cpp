#include <algorithm>
#include <cmath>

#include "anomaly/declarations.hpp"
#include "core/rows_between.hpp"
#include "linalg/selection.hpp"

namespace cp::inline anomaly {
namespace {

struct Settings {
  std::optional<int> n_train;
  std::optional<double> contamination;
};

constexpr int kRowsAtOnce = 512;

Arguments with_rows(const Arguments& arguments, int first, int last) {
  return arguments.with_samples(rows_between(arguments.X(), first, last));
}

}  // namespace

Value restored_scores(const Arguments& arguments, Model& model, Restore restore) {
  const auto* scorer = model.cache.find<std::shared_ptr<const Scorer>>();
  if (scorer == nullptr) scorer = &model.cache.keep(restore(arguments, model));
  std::vector<double> scores;
  (*scorer)->score(arguments.X(), scores).finish();
  return scores;
}

Value decisions(const Value& scores, const Model& model) {
  const double offset = model[kOffset];
  std::vector<double> margins = scores.reals();
  for (double& margin : margins) margin -= offset;
  return margins;
}

Value verdicts(const Value& scores, const Model& model) {
  const double offset = model[kOffset];
  std::vector<int> signs;
  signs.reserve(scores.reals().size());
  for (const double score : scores.reals()) signs.push_back(score >= offset ? 1 : -1);
  return signs;
}

Run fit_detector(const Arguments& arguments, Model& model, FitCall fit, MethodCall score_samples) {
  const auto settings = arguments.read<Settings>();
  if (!settings.n_train) {
    co_await fit(arguments, model);
    co_return;
  }
  const int rows = arguments.X().rows;
  const int trained = std::min(*settings.n_train, rows);
  Arguments training = with_rows(arguments, 0, trained);
  training.set("novelty", true);
  co_await fit(training, model);
  if (!model.watched) co_return;
  std::vector<double> scores;
  for (int first = trained; first < rows; first += kRowsAtOnce) {
    const Value some =
        score_samples(with_rows(arguments, first, std::min(first + kRowsAtOnce, rows)), model);
    scores.insert(scores.end(), some.reals().begin(), some.reals().end());
    co_yield Checkpoint{};
  }
  model.story = novelty_story(std::move(model.story), trained, std::move(scores), model[kOffset]);
}

Estimator as_detector(Estimator estimator, MethodCall score_samples, MethodCall decision_function,
                      MethodCall predict) {
  const Signature reals{{samples_input()}, {}, "Float64Array"};
  estimator.spec.kind = Spec::Kind::detect;
  estimator.spec.idea = "outliers";
  estimator.spec.code_lines = kDetectorCodeLines;
  estimator.fit_signature.options.push_back(
      parameter("n_train", &Settings::n_train, {.range = at_least(1)}));
  estimator.outputs.push_back(kOffset);
  estimator.methods.push_back({"score_samples", reals, score_samples});
  estimator.methods.push_back({"decision_function", reals, decision_function});
  estimator.methods.push_back({"predict", {reals.inputs, {}, "Int32Array"}, predict});
  return estimator;
}

Parameter contamination_parameter(Value initial) {
  Parameter share =
      parameter("contamination", &Settings::contamination,
                {.types = takes::real,
                 .initial = std::move(initial),
                 .range = {0, 0.5, true, false},
                 .control = {.place = Control::Place::main, .low = 0.005, .high = 0.5},
                 .playground = 0.05});
  if (share.initial.is_text()) share.choices = {"auto"};
  return share;
}

std::optional<double> contamination_of(const Arguments& arguments) {
  return arguments.read<Settings>().contamination;
}

std::shared_ptr<const Detection> set_offset(const Arguments& arguments, Model& model,
                                            std::vector<double> scores, double automatic) {
  for (int row = 0; row < count(scores); ++row) {
    if (std::isfinite(scores[row])) continue;
    throw Error(Error::kInvalidData, {"detector.error.overflow", {{"row", row}}});
  }
  const auto share = contamination_of(arguments);
  const double offset = share ? quantile(scores, *share) : automatic;
  model.set(kOffset, offset);
  return std::make_shared<Detection>(Detection{arguments.shared_X(), std::move(scores), offset,
                                               arguments.has("nu") ? "nu" : "contamination"});
}

void require_two_rows(const Matrix& X, const char* owner) {
  if (X.rows < 2) throw Error(Error::kInvalidData, {"detector.error.one_row", {{"owner", owner}}});
}

}  // namespace cp::inline anomaly
