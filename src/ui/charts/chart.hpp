#pragma once

#include <optional>
#include <vector>

#include "core/chart.hpp"
#include "ui/widgets/ui.hpp"

namespace cp {

/// What the user did to a chart in this frame.
struct ChartInput {
  /// The rows that the pointer is on.
  std::vector<int> lit;
  /// A parameter that was set by dragging its guide.
  std::optional<Field> set;
};

/// Maps a chart's values to its box.
struct ChartScale {
  Box box;
  Place low;
  Place high;

  float x(double value) const {
    return box.left + static_cast<float>((value - low.x) / (high.x - low.x)) * box.width();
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

ChartInput draw_chart(Ui& ui, const Box& box, const Chart& chart, const Colours& colours);

}  // namespace cp
