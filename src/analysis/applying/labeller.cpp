#include "analysis/applying/labeller.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/explaining/predictor.hpp"
#include "analysis/script/row_scores.hpp"
#include "calls/catalogue.hpp"
#include "core/pick.hpp"
#include "core/rows_between.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kRowsAtOnce = 256;

Record declared_parameters(const Estimator& estimator, const Arguments& arguments) {
  Record parameters;
  for (const Parameter& each : estimator.spec.parameters)
    parameters.set(each.name, arguments[each.name]);
  return parameters;
}

/// As web/library/estimator.ts saves one.
Value saved_step(const char* name, const Estimator& estimator, const Arguments& arguments,
                 const Model& model) {
  const Record parameters = declared_parameters(estimator, arguments);
  const Record fitted{
      {"parameters", parameters}, {"attributes", model.attributes}, {"warnings", Value::List()}};
  return Value::List{
      name,
      Record{{"$class", estimator.spec.name}, {"parameters", parameters}, {"fitted", fitted}}};
}

Value saved_step(const char* name, const Fit& fit) {
  return saved_step(name, fit.estimator(), fit.arguments(), fit.model());
}

}  // namespace

Labeller::Labeller(const Inquiry& inquiry) : inquiry_(inquiry), labels_(result_labels(inquiry)) {
  const Pipeline& pipeline = inquiry.pipeline;
  if (pipeline.scaler) stages_.push_back(pipeline.scaler);
  if (pipeline.prepared.on_reduced) {
    skips_reducer_ = find_method(pipeline.reducer->fit.estimator(), "transform") == nullptr;
    if (!skips_reducer_) stages_.push_back(pipeline.reducer);
  }
  votes_ = skips_reducer_ || find_method(inquiry.estimator, "predict") == nullptr;
  if (!votes_) return;
  voters_ = finds_clusters(inquiry.estimator) ? voting_rows(inquiry, labels_)
                                              : numbers_below(count(labels_));
  if (voters_.empty()) throw Error(Error::kInvalidData, {"apply.error.no_clusters"});
}

bool Labeller::core_only() const {
  return only_cores_vote(inquiry_);
}

int Labeller::neighbours() const {
  return std::min(inquiry_.option("neighbors").integer(), count(voters_));
}

double Labeller::reach() const {
  return votes_ && !skips_reducer_ ? noise_distance(inquiry_) : kInfinity;
}

bool Labeller::detects() const {
  return !votes_ && inquiry_.estimator.spec.kind == Spec::Kind::detect;
}

const Matrix& Labeller::seen() const {
  return skips_reducer_ ? inquiry_.pipeline.scaled().matrix() : inquiry_.points();
}

Run Labeller::fit_last(const Estimator& estimator, Record parameters, Record inputs) {
  last_ = std::make_unique<Fit>(estimator, parameters, Given{std::move(inputs)}, false);
  co_await last_->run();
}

Run Labeller::prepare() {
  Record parameters = declared_parameters(inquiry_.estimator, inquiry_.arguments);
  if (votes_) {
    Record vote{{"n_neighbors", neighbours()}};
    for (const auto& [name, value] : parameters) {
      if ((name == "metric" || name == "p") && !value.is_none() && !skips_reducer_)
        vote.set(name, value);
    }
    Record inputs{{"X", take_rows(seen(), voters_)}, {"y", pick(labels_, voters_)}};
    co_await fit_last(find_estimator("KNeighborsClassifier"), std::move(vote), std::move(inputs));
  } else if (parameters.has("novelty")) {
    // Without it, the model keeps nothing to judge new points by.
    parameters.set("novelty", true);
    Record inputs{{"X", inquiry_.pipeline.training(inquiry_.arguments.samples())}};
    co_await fit_last(inquiry_.estimator, std::move(parameters), std::move(inputs));
  }
}

Value Labeller::ask(std::string_view method, const Value& rows) const {
  if (!last_) return call_on(inquiry_, method, rows.matrix());
  return call_method(last_->estimator(), method,
                     declared_parameters(last_->estimator(), last_->arguments()),
                     Given{{{"X", rows}}}, last_->model());
}

Run Labeller::label(const Matrix& X, std::vector<int>& labels, std::vector<double>& scores) const {
  const Matrix means = cluster_means(seen(), labels_);
  const double limit = reach();
  for (int first = 0; first < X.rows; first += kRowsAtOnce) {
    Value rows = rows_between(X, first, std::min(first + kRowsAtOnce, X.rows));
    for (const auto& stage : stages_) rows = stage->call("transform", rows);
    const Value predicted = ask("predict", rows);
    const Value own_scores = detects() ? ask("score_samples", rows) : Value();
    // Its first field is the distances.
    const Value nearest = limit < kInfinity ? ask("kneighbors", rows) : Value();
    for (int i = 0; i < rows.matrix().rows; ++i) {
      int label = detects() ? std::min(predicted.integers()[i], 0) : predicted.integers()[i];
      if (limit < kInfinity && nearest.record().begin()->value.matrix()(i, 0) > limit)
        label = kNoise;
      labels.push_back(label);
      scores.push_back(detects() ? own_scores.reals()[i]
                                 : distance_to_mean(rows.matrix().row(i), means, label));
    }
    co_yield Checkpoint{1.0 * first / X.rows};
  }
}

Value Labeller::saved_steps() const {
  Value::List steps;
  steps.reserve(stages_.size() + 1);
  for (const auto& stage : stages_)
    steps.push_back(saved_step(stage == inquiry_.pipeline.scaler ? "scale" : "reduce", stage->fit));
  steps.push_back(
      last_ ? saved_step(votes_ ? "vote" : "model", *last_)
            : saved_step("model", inquiry_.estimator, inquiry_.arguments, inquiry_.model));
  return steps;
}

}  // namespace cp::inline analysis
