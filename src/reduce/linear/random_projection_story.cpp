#include <algorithm>
#include <cmath>

#include "linalg/eigen/singular.hpp"
#include "linalg/products.hpp"
#include "linalg/vectors.hpp"
#include "reduce/linear/stories.hpp"

namespace cp::inline reduce {
namespace {

enum Line : std::uint8_t { kDrawLine = 1, kScaleLine, kProjectLine, kCompareLine };

/// The distance after the projection over that before, for a fixed sample of distinct pairs.
Run distance_ratios(const Matrix& X, const Matrix& components, std::vector<double>& ratios) {
  const int pairs = std::clamp(2'000'000 / std::max(X.cols, components.rows), 1, 2000);
  RandomState random(0);
  Matrix gaps(0, X.cols);
  for (int pair = 0; pair < pairs; ++pair) {
    Point gap = X.point(static_cast<int>(random.randint(X.rows)));
    add_scaled(gap.data(), -1, X.row(static_cast<int>(random.randint(X.rows))), X.cols);
    if (normalise(gap.data(), X.cols) > 0) gaps.append_row(gap.data());
  }
  const Point zero;
  Matrix images;
  co_await project_rows(gaps, zero, components, images);
  for (int i = 0; i < images.rows; ++i) ratios.push_back(normalise(images.row(i), images.cols));
}

Chart distortion_chart(const std::vector<double>& ratios) {
  constexpr int kBins = 40;
  double top = 2;
  for (const double ratio : ratios) top = std::max(top, ratio);
  Series bars{.style = Series::Style::bars, .y = std::vector<double>(kBins)};
  for (int bin = 0; bin < kBins; ++bin) bars.x.push_back((bin + 0.5) * top / kBins);
  for (const double ratio : ratios)
    ++bars.y[std::min(static_cast<int>(ratio / top * kBins), kBins - 1)];
  return {.id = "distortion",
          .caption = {"projection.chart.distortion", {{"pairs", count(ratios)}}},
          .series = {bars},
          .guides = {{.at = 1, .label = {"projection.chart.unchanged"}, .vertical = true}}};
}

// Among uniform random points, the nearest one's distance as a share of the farthest one's.
Chart concentration_chart() {
  constexpr int kDimensions = 200;
  RandomState random(0);
  std::vector<double> squares(100);
  Series line;
  for (int d = 1; d <= kDimensions; ++d) {
    const double own = random.random_sample();
    for (double& square : squares) {
      const double gap = random.random_sample() - own;
      square += gap * gap;
    }
    line.x.push_back(d);
    line.y.push_back(std::sqrt(std::ranges::min(squares) / std::ranges::max(squares)));
  }
  return {.id = "concentration",
          .caption = {"projection.chart.concentration"},
          .series = {line},
          .x_name = {"projection.chart.dimensions"}};
}

}  // namespace

Run projection_story(const Matrix& X, const Matrix& components, bool sparse,
                     std::unique_ptr<Story>& story) {
  std::vector<double> ratios;
  co_await distance_ratios(X, components, ratios);
  Matrix axes = components;
  keep_rows(axes, 2);
  const Point zero;
  Matrix plane;
  co_await project_rows(X, zero, axes, plane);

  double near = 0;
  for (const double ratio : ratios) near += std::abs(ratio - 1) <= 0.2 ? 1 : 0;
  const Value close = as_percent(ratios.empty() ? 1 : near / count(ratios));
  const auto zeros = static_cast<double>(std::ranges::count(components.data, 0.));
  const Record values{{"axes", components.rows},
                      {"columns", X.cols},
                      {"zeros", as_percent(zeros / count(components.data))},
                      {"close", close}};
  const std::vector<Figure> figures{{"linear.figure.components", components.rows},
                                    {"projection.figure.close", close}};
  const std::vector<Chart> charts{distortion_chart(ratios), concentration_chart()};

  auto told = std::make_unique<ListedStory>();
  Frame& drawn = told->add(sparse ? "sparse-projection.step.draw" : "gaussian-projection.step.draw",
                           values, kDrawLine);
  const Point mean = column_means(X);
  const double length = bounds_of(X).longest_side() / 3;
  for (int a = 0; a < std::min(components.rows, kMostAxesTold); ++a) {
    draw_axis(mean, components.point(a), length, drawn.marks);
  }
  drawn.figures = figures;
  drawn.charts = charts;
  for (const int line : {kProjectLine, kCompareLine}) {
    Frame& frame = told->add(
        line == kProjectLine ? "projection.step.project" : "projection.step.done", values, line);
    frame.positions = plane;
    frame.figures = figures;
    frame.charts = charts;
  }
  story = std::move(told);
}

}  // namespace cp::inline reduce
