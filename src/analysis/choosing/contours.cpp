#include "spatial/contours.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/diagnostics.hpp"
#include "analysis/inspection.hpp"

namespace cp::inline analysis {
namespace {

/// The model's density on a grid around the points.
Run grid_density(const Inquiry& inquiry, Heat& field) {
  constexpr int kSide = 160;
  const auto [low, high] = bounds_of(inquiry.points());
  const double margin = 0.3 * Bounds{low, high}.longest_side();
  field = {{low[0] - margin, low[1] - margin},
           {high[0] + margin, high[1] + margin},
           Matrix(kSide, kSide)};
  const Matrix places = sample_places(field);
  for (int i = 0; i < kSide; ++i) {
    const Value logs =
        call_on(inquiry, "score_samples",
                Matrix(kSide, 2, {places.row(i * kSide), places.row((i + 1) * kSide)}));
    for (int j = 0; j < kSide; ++j) field.values(i, j) = std::exp(logs.reals()[j]);
    co_yield Checkpoint{1.0 * i / kSide};
  }
}

Run contours(const Inquiry& inquiry, Panel& panel) {
  if (inquiry.points().cols != 2) throw Error(Error::kInvalidData, {"contours.columns"});
  Heat field = inquiry.story().frame(inquiry.story().steps()).marks.heat;
  if (field.values.empty()) co_await grid_density(inquiry, field);
  std::vector<double> heights = field.values.data;
  std::ranges::sort(heights);
  double total = 0;
  for (const double height : heights) total += height;
  double held = 0;
  for (const auto& [share, name] : {std::pair{0.25, "contours.25"},
                                    {0.5, "contours.50"},
                                    {0.75, "contours.75"},
                                    {0.95, "contours.95"}}) {
    for (; held < share * total && count(heights) > 1; heights.pop_back()) held += heights.back();
    // Both styles lie over the points.
    const bool middle = share == 0.5;
    panel.marks.segments.push_back({contour(field, heights.back()),
                                    {},
                                    middle ? Segments::Style::strong : Segments::Style::dashed});
    panel.figures.push_back({name, heights.back()});
  }
  panel.notes.push_back({"contours.note"});
}

}  // namespace

Analysis contours_analysis() {
  const auto has_density = [](const Estimator& estimator) {
    return estimator.spec.kind == Spec::Kind::cluster &&
           find_method(estimator, "score_samples") != nullptr;
  };
  return {{"contours"}, has_density, contours};
}

}  // namespace cp::inline analysis
