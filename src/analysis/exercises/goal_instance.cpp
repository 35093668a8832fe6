// The search for a student's instance. It is bounded by a number of tries and never by time, so
// that a student gets the same seed on every machine. It may pass over a seed that has a solution,
// but takes none without having fitted one.
#include "analysis/exercises/goal.hpp"
#include "calls/catalogue.hpp"
#include "core/random.hpp"
#include "protocol/packed.hpp"
#include "protocol/slider_scale.hpp"
#include "protocol/wire.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kTriesPerSeed = 120;
constexpr int kMostTries = 1200;
/// Where the search need not succeed.
constexpr int kMostOpenEndedTries = 240;
/// The places of a slider that the arrow keys reach.
constexpr int kSliderSteps = 100;

/// Sets one parameter as a learner might, for a stage that sees `X`.
void turn(Stage& stage, const Spec& spec, const Parameter& parameter, const Matrix& X,
          RandomState& random) {
  const Control& control = parameter.control;
  const Record values = playground_values(spec, stage.chosen, 0);
  if (control.place == Control::Place::plot) {
    const Value& wanted = values[control.counted_by];
    if (!wanted.is_number() || wanted.integer() > X.rows) return;
    std::vector<int> rows = random.permutation(X.rows);
    rows.resize(wanted.integer());
    stage.chosen.set(parameter.name, take_rows(X, rows));
  } else if (control.high > control.low) {
    const SliderScale scale = slider_scale(parameter, X.empty() ? 0 : bounds_of(X).longest_side());
    stage.chosen.set(parameter.name,
                     scale.value(1.0 * random.randint(kSliderSteps + 1) / kSliderSteps));
    if (!control.replaces.empty()) stage.chosen.set(control.replaces, {});
  } else if (!parameter.choices.empty()) {
    stage.chosen.set(parameter.name, parameter.choices[random.randint(count(parameter.choices))]);
  } else if (parameter.accepts(takes::flag)) {
    stage.chosen.set(parameter.name, random.randint(2) == 1);
  }
}

/// One seed's points, and the tries that are made on them.
class Candidate {
 public:
  Candidate(const InstanceSearch& search, const std::vector<Condition>& conditions,
            std::uint32_t seed)
      : search_(search), conditions_(conditions), seed_(seed), random_(seed) {}

  /// Fits the author's setup, or else one that the learner could make. Throws what they throw.
  Run meets_goal(bool authors, bool& met) {
    met = false;
    FitRequest request;
    FitSpec& spec = request.spec;
    spec = {.recipe = {pick(InstanceSearch::kGenerator, authors, {}), seed_},
            .seed = seed_,
            .trained = search_.trained};
    generate(request);
    const Matrix& points = request.points.matrix();
    spec.pipeline = {pick(InstanceSearch::kScaler, authors, points),
                     pick(InstanceSearch::kReducer, authors, points), search_.cluster_reduced};
    Pipeline pipeline;
    Outcome outcome;
    co_await pipelines_.prepare(request, pipeline, outcome);
    Value::List measured(conditions_.size());
    for (int model = 0; InstanceSearch::kFirstModel + model < count(search_.stages); ++model) {
      const Stage stage =
          pick(InstanceSearch::kFirstModel + model, authors, pipeline.input().matrix());
      co_await measure(stage, model, pipeline, request.classes, measured);
    }
    for (int i = 0; i < count(conditions_); ++i) {
      // No try edits a point.
      if (conditions_[i].measure->name == "edited") measured[i] = 0;
      if (!conditions_[i].met_by(measured[i])) co_return;
    }
    met = true;
  }

 private:
  Stage pick(int place, bool authors, const Matrix& X) {
    const std::vector<Setup>& setups = search_.stages[place];
    if (authors) return setups[0].stage;
    const Setup& setup = setups[random_.randint(count(setups))];
    Stage stage = setup.stage;
    for (const std::string& name : setup.dials) {
      if (count(setup.dials) > 1 && random_.randint(3) == 0) continue;
      const Spec& spec = place == InstanceSearch::kGenerator ? find_function(stage.id).spec
                                                             : find_estimator(stage.id).spec;
      turn(stage, spec, *find_parameter(spec.parameters, name), X, random_);
    }
    return stage;
  }

  void generate(FitRequest& request) {
    const Recipe& recipe = request.spec.recipe;
    if (recipe.generator != generator_) {
      const Function& function = find_function(recipe.generator.id);
      data_ = call_function(
          function, {.options = playground_values(function.spec, recipe.generator.chosen, seed_)});
      generator_ = recipe.generator;
    }
    request.points = data_.record()["X"];
    request.columns = generated_columns(recipe, data_.record());
    request.classes = data_.record()["y"].integers();
  }

  Run measure(const Stage& stage, int model, const Pipeline& pipeline,
              const std::vector<int>& classes, Value::List& measured) const {
    const Estimator& estimator = find_estimator(stage.id);
    const Value& X = pipeline.input();
    const bool judging = pipeline.trained > 0 && estimator.spec.kind == Spec::Kind::detect;
    Given given{{{"X", X}}};
    if (judging) given.options.set("n_train", pipeline.trained);
    Fit fit(
        estimator,
        effective_parameters(estimator, stage.chosen, seed_, judging ? pipeline.training(X) : X),
        given, true);
    co_await fit.run();
    const Query query;
    Record memo;
    const Inquiry inquiry{estimator, fit.arguments(),       fit.model(), query,
                          classes,   pipeline.input_axes(), memo,        pipeline};
    co_await measure_goal(inquiry, conditions_, model, measured);
  }

  const InstanceSearch& search_;
  const std::vector<Condition>& conditions_;
  double seed_;
  RandomState random_;
  Stage generator_;
  Value data_;
  PipelineCache pipelines_;
};

bool has_choices(const InstanceSearch& search) {
  return std::ranges::any_of(search.stages, [](const std::vector<Setup>& setups) {
    return count(setups) > 1 || !setups[0].dials.empty();
  });
}

Run find_instance(const Query& query, Panel& panel) {
  const auto search = unpacked<InstanceSearch>(query.options["search"]);
  const std::vector<Condition> conditions =
      parse_goal(search.goal, count(search.stages) - InstanceSearch::kFirstModel);
  const int most = search.open_ended ? kMostOpenEndedTries : kMostTries;
  int tries = 0;
  Value first_unsolved;
  for (const std::uint32_t seed : student_seeds(search.student)) {
    if (tries >= most) break;
    Candidate candidate(search, conditions, seed);
    bool met = false;
    co_await candidate.meets_goal(true, met);
    if (met) continue;
    if (first_unsolved.is_none()) first_unsolved = 1.0 * seed;
    if (!has_choices(search)) break;
    for (int i = 0; i < kTriesPerSeed && !met; ++i) {
      co_yield Checkpoint{1.0 * tries++ / most};
      try {
        co_await candidate.meets_goal(false, met);
      } catch (const Error&) {
        // A setup that is refused is no solution.
        met = false;
      }
    }
    if (!met) continue;
    panel.values.set("seed", 1.0 * seed);
    co_return;
  }
  if (first_unsolved.is_none()) throw Error(Error::kInvalidParameter, {"goal.error.solved"});
  if (!search.open_ended) throw Error(Error::kInvalidParameter, {"goal.error.unsolvable"});
  panel.values.set("seed", first_unsolved);
}

}  // namespace

Analysis goal_instance_analysis() {
  return {.spec = {.id = "goal-instance", .fold = PanelSpec::Fold::none},
          .run_alone = find_instance};
}

}  // namespace cp::inline analysis
