#pragma once

#include "app/view/presentation.hpp"
#include "protocol/fit_spec.hpp"

// Which parameters an embed's `controls` gives a widget.
namespace cp::inline app {

inline bool offers_for_model(const Selection& controls, const Spec& model,
                             const Parameter& parameter) {
  const std::string name = hyphenated(parameter.name);
  const bool mains = !controls.given || controls.lists("parameters");
  // A bare `algorithm` is the menu of algorithms.
  return (controls.lists(name) && name != "algorithm") || controls.lists(model.id + "-" + name) ||
         (controls.lists("k") && &parameter == model.count_parameter()) ||
         (mains && parameter.control.place == Control::Place::main);
}

/// A name that the model has too is the model's.
inline bool offers_for_data(const Selection& controls, const Spec& model,
                            const Parameter& parameter) {
  const std::string name = hyphenated(parameter.name);
  return controls.lists("data-" + name) ||
         (controls.lists(name) && find_parameter(model.parameters, parameter.name) == nullptr);
}

inline bool offers_for_reducer(const Selection& controls, const Parameter& parameter) {
  return controls.lists(std::string(kReducePrefix) + hyphenated(parameter.name));
}

inline bool offers_tools(const Presentation& presentation) {
  const Selection& controls = presentation.controls;
  return !presentation.readonly && (!controls.given || controls.has("tools"));
}

}  // namespace cp::inline app
