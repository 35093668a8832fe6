#include <algorithm>
#include <cmath>
#include <numeric>

#include "anomaly/declarations.hpp"

namespace cp::inline anomaly {
namespace {

constexpr int kRowsAtOnce = 512;

Record with_rows(Record arguments, int first, int last) {
  std::vector<int> rows(last - first);
  std::iota(rows.begin(), rows.end(), first);
  arguments.set("X", take_rows(arguments["X"].matrix(), rows));
  return arguments;
}

}  // namespace

Value restored_scores(const Record& arguments, Model& model, Restore restore) {
  if (!model.cache.has_value()) model.cache = restore(arguments, model.attributes);
  std::vector<double> scores;
  std::any_cast<std::shared_ptr<const Scorer>>(model.cache)
      ->score(arguments["X"].matrix(), scores)
      .finish();
  return scores;
}

Value decisions(const Value& scores, const Model& model) {
  const double offset = model.attributes["offset_"].number();
  std::vector<double> margins = scores.reals();
  for (double& margin : margins) margin -= offset;
  return margins;
}

Value verdicts(const Value& scores, const Model& model) {
  const double offset = model.attributes["offset_"].number();
  std::vector<int> signs;
  signs.reserve(scores.reals().size());
  for (const double score : scores.reals()) signs.push_back(score >= offset ? 1 : -1);
  return signs;
}

Run fit_detector(const Record& arguments, Model& model, FitCall fit, MethodCall score_samples) {
  if (arguments["n_train"].is_none()) {
    co_await fit(arguments, model);
    co_return;
  }
  const int rows = arguments["X"].matrix().rows;
  const int trained = std::min(arguments["n_train"].integer(), rows);
  Record training = with_rows(arguments, 0, trained);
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
  model.story = novelty_story(std::move(model.story), trained, std::move(scores),
                              model.attributes["offset_"].number());
}

Estimator as_detector(Estimator estimator, MethodCall score_samples, MethodCall decision_function,
                      MethodCall predict) {
  const Signature reals{{samples_input()}, {}, "Float64Array"};
  estimator.spec.kind = Spec::Kind::detect;
  estimator.spec.code_lines = kDetectorCodeLines;
  estimator.fit_signature.options.push_back(
      {.name = "n_train", .types = takes::integer | takes::none, .range = at_least(1)});
  estimator.outputs.push_back({"offset_", "number"});
  estimator.methods.push_back({"score_samples", reals, score_samples});
  estimator.methods.push_back({"decision_function", reals, decision_function});
  estimator.methods.push_back({"predict", {reals.inputs, {}, "Int32Array"}, predict});
  return estimator;
}

Parameter contamination_parameter(Value initial) {
  Parameter parameter{.name = "contamination",
                      .types = takes::real,
                      .initial = std::move(initial),
                      .range = {0, 0.5, true, false},
                      .control = {.place = Control::Place::main, .low = 0.005, .high = 0.5},
                      .playground = 0.05};
  if (parameter.initial.is_text()) parameter.choices = {"auto"};
  return parameter;
}

std::shared_ptr<const Detection> set_offset(const Record& arguments, Model& model,
                                            std::vector<double> scores, double automatic) {
  for (int row = 0; row < count(scores); ++row) {
    if (std::isfinite(scores[row])) continue;
    throw Error(Error::kInvalidData, {"detector.error.overflow", {{"row", row}}});
  }
  const Value& share = arguments["contamination"];
  const double offset = share.is_number() ? quantile(scores, share.number()) : automatic;
  model.attributes.set("offset_", offset);
  return std::make_shared<Detection>(Detection{arguments["X"].shared_matrix(), std::move(scores),
                                               offset,
                                               arguments.has("nu") ? "nu" : "contamination"});
}

void require_two_rows(const Matrix& X, const char* owner) {
  if (X.rows < 2) throw Error(Error::kInvalidData, {"detector.error.one_row", {{"owner", owner}}});
}

}  // namespace cp::inline anomaly
