#include "analysis/diagnostics.hpp"
#include "analysis/explaining/starts.hpp"

namespace cp::inline analysis {
namespace {

constexpr int kMostPictures = 12;
constexpr int kMostDots = 300;

Run filmstrip(const Inquiry& inquiry, Panel& panel) {
  const int steps = inquiry.story().steps();
  const int pictures = std::min(steps, kMostPictures);
  const Axes axes = inquiry.axes;
  const auto add = [&](Series& series, const Point& at, Axes on, int label) {
    series.x.push_back(at[on.x]);
    series.y.push_back(count(at) > 1 ? at[on.y] : 0);
    series.labels.push_back(label);
  };
  for (int i = 0; i < pictures; ++i) {
    const int step =
        pictures == 1 ? 1 : 1 + static_cast<int>(1.0 * i * (steps - 1) / (pictures - 1));
    const Frame frame = inquiry.story().frame(step);
    const bool own = !frame.positions.empty();
    const Matrix& X = own ? frame.positions : inquiry.points();
    Series cloud{Series::Style::cloud};
    for (const int row : thinned(X.rows, kMostDots))
      add(cloud, X.point(row), own ? Axes{} : axes,
          frame.labels.empty() ? kUnassigned : frame.labels[row]);
    const Message caption{"filmstrip.step", {{"step", step}}};
    Chart& chart = panel.charts.emplace_back(Chart{.id = "filmstrip." + std::to_string(step),
                                                   .caption = caption,
                                                   .series = {std::move(cloud)},
                                                   .guides = {{1.0 * step, caption, "step"}},
                                                   .size = Chart::Size::thumbnail});
    for (int c = 0; c < std::min(count(frame.marks.centres), 20); ++c) {
      const Centre& centre = frame.marks.centres[c];
      add(chart.series.emplace_back(Series{Series::Style::dots}), centre.at, own ? Axes{} : axes,
          centre.label);
    }
    co_yield Checkpoint{1.0 * i / pictures};
  }
}

}  // namespace

Analysis filmstrip_analysis() {
  return {{.id = "filmstrip", .reads = reads::story}, gives_labels, filmstrip};
}

}  // namespace cp::inline analysis
