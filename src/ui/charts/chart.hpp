#pragma once

#include <optional>
#include <vector>

#include "app/client/workspace.hpp"
#include "ui/widgets/ui.hpp"

namespace cp::inline ui {

/// What the user did to a chart in this frame.
struct ChartInput {
  /// The rows that the pointer or the keyboard is on.
  std::vector<int> lit;
  /// What was set by moving a guide.
  std::optional<Field> set;
};

/// Maps a chart's values to its box.
struct ChartScale {
  Box box;
  /// The values at the bottom left and at the top right.
  Place low;
  Place high;

  float x(double value) const {
    return box.left + static_cast<float>(std::clamp((value - low.x) / (high.x - low.x), 0.0, 1.0)) *
                          box.width();
  }
  float y(double value) const {
    return box.bottom -
           static_cast<float>(std::clamp((value - low.y) / (high.y - low.y), 0.0, 1.0)) *
               box.height();
  }
  Place value(Pixel at) const {
    return {std::lerp(low.x, high.x, std::clamp<double>((at.x - box.left) / box.width(), 0, 1)),
            std::lerp(low.y, high.y, std::clamp<double>((box.bottom - at.y) / box.height(), 0, 1))};
  }
};

/// One item of a chart: a value, a point or a branch.
struct Spot {
  /// What to shade; without an area, the place to ring.
  Box box;
  Message tip;
  std::vector<int> rows;
};

/// Colours and the selection are those of the first model. A click on a point selects it.
ChartInput draw_chart(Ui& ui, const Box& box, const Chart& chart, Workspace& workspace);

}  // namespace cp::inline ui
