#include "features/exercise/goal_search_state.hpp"

#include <functional>

#include "app/view/offered.hpp"
#include "features/exercise/exercise_state.hpp"

namespace cp::inline features {
namespace {

Setup setup_of(const std::vector<Spec>& specs, const Stage& stage,
               const std::function<bool(const Spec&, const Parameter&)>& offered) {
  Setup setup{stage};
  const Spec* spec = find_spec(specs, stage.id);
  if (spec == nullptr) return setup;
  for (const Parameter& parameter : spec->parameters) {
    if (offered(*spec, parameter)) setup.dials.push_back(parameter.name);
  }
  return setup;
}

}  // namespace

InstanceSearch instance_search(const UiCatalogue& catalogue, const Scene& scene,
                               const Presentation& presentation,
                               const std::vector<Condition>& conditions) {
  const Exercise exercise = exercise_of(scene);
  const bool full = presentation.controls.all();
  const bool compared = count(scene.models) > 1;
  Selection controls = presentation.controls;
  if (full) controls.words = {"parameters", "algorithm", "scale"};
  if (controls.lists("none")) controls.words.clear();
  // A pane of an embedded comparison has one widget, and there is no bar of controls.
  const bool panes = compared && !full;
  const Selection bar = panes ? Selection{.given = true} : controls;
  const bool tools = offers_tools(presentation);

  InstanceSearch search{.goal = exercise.goal,
                        .student = exercise.student,
                        .cluster_reduced = scene.pipeline.cluster_reduced,
                        .trained = scene.data.trained};
  const Spec& first = *find_spec(catalogue.algorithms, scene.models[0].id);
  search.stages = {
      {setup_of(
          catalogue.datasets, scene.data.generator,
          [&](const Spec&, const Parameter& each) { return offers_for_data(bar, first, each); })},
      {Setup{scene.pipeline.scale}},
      {setup_of(catalogue.reducers, scene.pipeline.reduce, [&](const Spec&, const Parameter& each) {
        return offers_for_reducer(bar, each);
      })}};
  if (bar.lists("scale")) {
    std::vector<Setup>& scalers = search.stages[InstanceSearch::kScaler];
    scalers.push_back({{kUnscaled}});
    for (const Spec& scaler : catalogue.scalers) scalers.push_back({{scaler.id}});
  }
  for (const Stage& model : scene.models) {
    int widgets = 0;
    const auto offered = [&](const Spec& spec, const Parameter& each) {
      if (each.control.place == Control::Place::plot) return tools;
      return offers_for_model(controls, spec, each) && (!panes || widgets++ == 0);
    };
    std::vector<Setup>& setups = search.stages.emplace_back();
    setups.push_back(setup_of(catalogue.algorithms, model, offered));
    for (const Spec& other : catalogue.algorithms) {
      if (bar.lists("algorithm") && other.id != model.id && other.kind == first.kind)
        setups.push_back(setup_of(catalogue.algorithms, {other.id}, offered));
    }
  }

  const auto names = [&](std::string_view name) {
    return std::ranges::any_of(conditions,
                               [&](const Condition& each) { return each.measure->name == name; });
  };
  const bool points_stay = std::ranges::any_of(conditions, [](const Condition& each) {
    return each.measure->name == "edited" && each.subjects.empty() && each.met_by(0) &&
           !each.met_by(1);
  });
  search.open_ended =
      (tools && !points_stay) || names("accuracy") || bar.lists("data") || bar.lists("reduce");
  return search;
}

}  // namespace cp::inline features
