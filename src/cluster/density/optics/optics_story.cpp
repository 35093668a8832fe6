#include "cluster/density/optics/optics_story.hpp"

#include <algorithm>
#include <cmath>

#include "cluster/density/neighbourhood_story.hpp"
#include "cluster/label_counts.hpp"

namespace cp::inline cluster {
namespace {

constexpr int kMaxBars = 2000;
constexpr int kMaxLinks = 20'000;

class OpticsStory : public Story {
 public:
  explicit OpticsStory(OpticsTrace trace) : trace_(std::move(trace)) {}

  int steps() const override { return X().rows + 1; }

  Caption caption(int step) const override {
    if (step == steps()) {
      const int clusters = count_clusters(trace_.labels);
      return {{trace_.eps ? "optics.step.cut" : "optics.step.valleys",
               {{"clusters", clusters},
                {"noise", count_noise(trace_.labels)},
                {"eps", trace_.eps.value_or(0)},
                {"percent", 100 * trace_.xi}}},
              5};
    }
    const int row = result().ordering[step - 1];
    const bool is_core = std::isfinite(result().core_distances[row]);
    if (result().predecessor[row] < 0) {
      return {{is_core ? "optics.step.start" : "optics.step.alone", facts_of(row)}, 1};
    }
    if (!is_core) return {{"optics.step.edge", facts_of(row)}, 2};
    return {{"optics.step.next", facts_of(row)}, 4};
  }

  Frame frame(int step) const override {
    const int placed = std::min(step, X().rows);
    Frame frame{.labels = std::vector(X().rows, kUnassigned)};
    for (int i = 0; i < placed; ++i) {
      const int row = result().ordering[i];
      frame.labels[row] = trace_.labels[row];
    }
    frame.charts.push_back(reachability_plot(placed));
    if (step == steps()) {
      frame.figures = outcome_figures(frame.labels);
      return frame;
    }

    const int row = result().ordering[step - 1];
    frame.marks = marks_of(row);
    Segments links{.style = Segments::Style::faint};
    for (int i = std::max(0, step - kMaxLinks); i < step - 1; ++i) {
      link(links, result().ordering[i]);
    }
    if (!links.labels.empty()) frame.marks.segments.push_back(std::move(links));
    frame.figures = {{"optics.figure.ordered", placed},
                     {"optics.figure.reachability", result().reachability[row]},
                     {"optics.figure.core_distance", result().core_distances[row]}};
    return frame;
  }

  std::optional<Insight> inspect(int row) const override {
    return Insight{{"optics.inspect", facts_of(row)}, marks_of(row)};
  }

 private:
  const Matrix& X() const { return *trace_.X; }
  const OpticsResult& result() const { return trace_.result; }

  Record facts_of(int row) const {
    return {{"point", row},
            {"from", result().predecessor[row]},
            {"reachability", result().reachability[row]},
            {"core", result().core_distances[row]},
            {"min_samples", trace_.options.min_samples}};
  }

  void link(Segments& segments, int row) const {
    const int from = result().predecessor[row];
    if (from < 0) return;
    const int label = trace_.labels[row];
    add_segment(segments, X(), from, row, label == trace_.labels[from] ? label : kNoise);
  }

  Marks marks_of(int row) const {
    Marks marks = neighbourhood_marks(X(), trace_.options.metric, row, result().core_distances[row],
                                      trace_.labels[row], {});
    Segments arrow{.style = Segments::Style::arrow};
    link(arrow, row);
    if (!arrow.labels.empty()) marks.segments.push_back(std::move(arrow));
    return marks;
  }

  // Bars that are still to come are flat, so that the axis stands still. Where a bar stands for
  // several points it shows the highest, because the peaks are what part the clusters.
  Chart reachability_plot(int placed) const {
    Series bars{.style = Series::Style::bars};
    const int width = 1 + (X().rows - 1) / kMaxBars;
    for (int first = 0; first < X().rows; first += width) {
      int highest = result().ordering[first];
      for (int i = first + 1; i < std::min(first + width, placed); ++i) {
        const int row = result().ordering[i];
        if (result().reachability[row] > result().reachability[highest]) highest = row;
      }
      bars.x.push_back(first);
      bars.y.push_back(first < placed ? result().reachability[highest] : 0);
      bars.labels.push_back(trace_.labels[highest]);
      bars.rows.push_back(highest);
    }
    Chart chart{.id = "reachability", .caption = {"optics.chart"}, .series = {std::move(bars)}};
    if (trace_.eps && std::isfinite(*trace_.eps)) {
      chart.guides.push_back({*trace_.eps, {"optics.chart.eps", {{"eps", *trace_.eps}}}, "eps"});
    }
    return chart;
  }

  OpticsTrace trace_;
};

}  // namespace

std::unique_ptr<Story> optics_story(OpticsTrace trace) {
  return std::make_unique<OpticsStory>(std::move(trace));
}

}  // namespace cp::inline cluster
