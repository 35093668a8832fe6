#pragma once

#include <functional>
#include <vector>

#include "ui/ui_state.hpp"

namespace cp::inline features {

/// The compact layout's rows under the plot: the transport, and the controls that `controls` names.
/// Without that attribute they are the algorithm's main parameters.
class ControlBar {
 public:
  ControlBar(Ui& ui, UiState& state, float width, bool transport_only);

  float height() const;
  void draw(Box box) const;

 private:
  struct Item {
    /// It grows in proportion to this.
    float least_width = 0;
    std::function<void(const Box&)> draw;
  };

  void add(Item item);

  void add_parameters(UiState& state, int model);

  Ui& ui_;
  float width_;
  std::vector<std::vector<Item>> rows_;
};

}  // namespace cp::inline features
