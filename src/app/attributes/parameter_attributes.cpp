#include "app/attributes/parameter_attributes.hpp"

#include "app/attributes/value_text.hpp"
#include "app/view/presentation.hpp"
#include "core/message.hpp"

namespace cp::inline app {
namespace {

struct Target {
  const Spec* spec;
  const Parameter* parameter;
};

void look_in(const Spec* spec, std::string_view name, std::vector<Target>& targets) {
  if (spec == nullptr) return;
  for (const Parameter& parameter : spec->parameters) {
    if (name == "k" ? &parameter == spec->count_parameter() : hyphenated(parameter.name) == name) {
      targets.push_back({spec, &parameter});
    }
  }
}

std::vector<Target> find_targets(const UiCatalogue& catalogue, const Scene& scene,
                                 std::string_view name) {
  constexpr std::string_view kData = "data-";
  const Spec* dataset = find_spec(catalogue.datasets, scene.data.generator.id);
  std::vector<Target> targets;
  if (name.starts_with(kData)) {
    look_in(dataset, name.substr(kData.size()), targets);
    return targets;
  }
  // A reducer's parameter always says whose it is.
  for (const Spec& spec : catalogue.reducers) {
    const bool meant = scene.pipeline.reduce.id.empty() || scene.pipeline.reduce.id == spec.id;
    if (meant && name.starts_with(kReducePrefix))
      look_in(&spec, name.substr(kReducePrefix.size()), targets);
    if (name.starts_with(spec.id + '-')) look_in(&spec, name.substr(spec.id.size() + 1), targets);
  }
  for (const Spec* spec : {find_spec(catalogue.algorithms, scene.models[0].id), dataset}) {
    if (targets.empty()) look_in(spec, name, targets);
  }
  if (!targets.empty()) return targets;
  for (const auto* specs : {&catalogue.algorithms, &catalogue.datasets}) {
    for (const Spec& spec : *specs) {
      look_in(&spec, name.starts_with(spec.id + '-') ? name.substr(spec.id.size() + 1) : name,
              targets);
    }
  }
  return targets;
}

}  // namespace

void set_parameter(const UiCatalogue& catalogue, Scene& scene, std::string_view name,
                   const Value& text) {
  const std::vector<Target> targets = find_targets(catalogue, scene, name);
  // Pages and frameworks have `data-` attributes of their own.
  if (targets.empty() && !name.starts_with("data-")) {
    throw Error(Error::kInvalidParameter,
                {"problem.unknown_attribute", {{"name", std::string(name)}}});
  }
  int refusals = 0;
  for (const auto& [spec, parameter] : targets) {
    Stage& stage = scene.stage(spec->id);
    try {
      choose(stage, *spec, *parameter, read_value(*parameter, text));
    } catch (const Error&) {
      if (++refusals == count(targets)) throw;
    }
  }
}

bool names_parameter(const UiCatalogue& catalogue, std::string_view name) {
  return !find_targets(catalogue, {}, name).empty();
}

bool overrides_another(const UiCatalogue& catalogue, const Scene& scene, std::string_view name) {
  for (const auto& [spec, parameter] : find_targets(catalogue, scene, name)) {
    const Control& control = parameter->control;
    if (parameter != spec->count_parameter() &&
        !(control.replaces.empty() && control.counted_by.empty()))
      return true;
  }
  return false;
}

}  // namespace cp::inline app
