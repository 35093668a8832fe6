#pragma once

#include "ui/charts/chart.hpp"

// A chart's series and icicles: their extent, their picture, and the items that can be pointed at.
namespace cp::inline ui {

/// Wide enough for all of the chart, its tree included. The box is yet to be set.
ChartScale scale_of(const Chart& chart);

/// The colour of a series that has no labels. Those with names take turns.
Colour series_ink(const Theme& theme, const Chart& chart, int index);
void draw_data(Ui& ui, const ChartScale& scale, const Chart& chart, const Colours& colours);

int spot_count(const Chart& chart);
Spot spot_of(const ChartScale& scale, const Chart& chart, int item);
/// The nearest, of a chart that has some.
int item_at(const ChartScale& scale, const Chart& chart, Pixel at);
/// Where a point is in the chart, if anywhere.
std::optional<Box> place_of(const ChartScale& scale, const Chart& chart, int row);

}  // namespace cp::inline ui
