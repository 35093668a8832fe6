#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/slider_scale.hpp"
#include "ui/widgets/ui.hpp"

// Each returns the new value in a frame in which the user changed it.
namespace cp::inline ui {

struct Slider {
  std::string id;
  std::string label;
  SliderScale scale;
  /// Without one it shows no knob.
  std::optional<double> value;
  /// The value as a screen reader says it.
  std::string spoken;

  std::optional<double> draw(Ui& ui, const Box& box) const;
};

/// Shows `text` at the right of its box. Typing happens in a real input that lies over it.
std::optional<std::string> text_field(Ui& ui, const std::string& id, const std::string& label,
                                      const Box& box, const std::string& text);

/// The same for one number, which may be typed with a decimal comma or with commas for thousands.
std::optional<std::string> number_field(Ui& ui, const std::string& id, const std::string& label,
                                        const Box& box, const std::string& text);

struct Menu {
  std::string id;
  std::string label;
  std::vector<std::string> options;
  int chosen = 0;

  void add(std::string option, bool is_chosen) {
    if (is_chosen) chosen = count(options);
    options.push_back(std::move(option));
  }
  std::optional<int> draw(Ui& ui, const Box& box) const;
};

}  // namespace cp::inline ui
