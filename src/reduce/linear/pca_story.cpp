#include <algorithm>
#include <cmath>

#include "linalg/products.hpp"
#include "linalg/vectors.hpp"
#include "reduce/linear/stories.hpp"

namespace cp::inline reduce {
namespace {

enum Line : std::uint8_t { kMeanLine = 1, kFirstLine, kNextLine, kProjectLine };

constexpr int kMostRowsMarked = 300;

double kept_percent(const PcaResult& result, int axes) {
  double kept = 0;
  for (int a = 0; a < axes; ++a) kept += result.share(a);
  return as_percent(kept);
}

Record summary(const PcaResult& result, int axes) {
  return {{"axes", axes}, {"columns", count(result.mean)}, {"kept", kept_percent(result, axes)}};
}

Chart variance_chart(const PcaResult& result, int axes) {
  Series bars{.style = Series::Style::bars, .name = {"pca.chart.each"}};
  Series line{.name = {"pca.chart.together"}};
  double kept = 0;
  for (int a = 0; a < count(result.variances); ++a) {
    kept += result.share(a);
    bars.x.push_back(a + 1);
    bars.y.push_back(100 * result.share(a));
    bars.labels.push_back(a < axes ? 0 : kNoise);
    line.y.push_back(100 * kept);
  }
  line.x = bars.x;
  return {.id = "variance",
          .caption = {"pca.chart.caption", summary(result, axes)},
          .series = {bars, line},
          .guides = {{.at = static_cast<double>(result.components.rows),
                      .label = {"pca.chart.cut"},
                      .parameter = "n_components",
                      .vertical = true}}};
}

void report(const PcaResult& result, int axes, Frame& frame) {
  frame.figures = {{"linear.figure.components", axes},
                   {"pca.figure.kept", kept_percent(result, axes)}};
  frame.charts = {variance_chart(result, axes)};
}

// The mean, and the first axes, each two deviations long.
void show_axes(const PcaResult& result, int axes, Frame& frame) {
  frame.marks.centres.push_back({.at = result.mean, .shape = Centre::Shape::ring});
  for (int a = 0; a < std::min(axes, kMostAxesTold); ++a) {
    draw_axis(result.mean, result.components.point(a), 2 * std::sqrt(result.variances[a]),
              frame.marks);
  }
  report(result, axes, frame);
}

// From some of the rows to what the kept axes rebuild of them.
Segments drops(const Matrix& X, const PcaResult& result) {
  const int shown = std::clamp(10'000'000 / count(result.components.data), 1, kMostRowsMarked);
  Matrix rows(0, X.cols);
  for (int i = 0; i < X.rows; i += (X.rows - 1) / shown + 1) rows.append_row(X.row(i));
  return rebuilding_lines(rows, result);
}

}  // namespace

Segments rebuilding_lines(const Matrix& rows, const PcaResult& result) {
  Segments lines{.ends = Matrix(0, rows.cols), .style = Segments::Style::faint};
  Matrix rebuilt = multiplied(projected(rows, result.mean, result.components), result.components);
  for (int i = 0; i < rows.rows; ++i) {
    add_scaled(rebuilt.row(i), 1, result.mean.data(), rows.cols);
    lines.ends.append_row(rows.row(i));
    lines.ends.append_row(rebuilt.row(i));
  }
  return lines;
}

void draw_axis(const Point& from, Point direction, double length, Marks& marks) {
  const int d = count(from);
  if (normalise(direction.data(), d) * length == 0) return;
  Matrix ends(2, d);
  ends.set_row(0, from.data());
  ends.set_row(1, from.data());
  add_scaled(ends.row(1), length, direction.data(), d);
  marks.segments.push_back({.ends = std::move(ends), .style = Segments::Style::arrow});
}

double as_percent(double share) {
  return std::round(1000 * share) / 10;
}

std::unique_ptr<Story> pca_story(const Matrix& X, const PcaResult& result, Matrix plane) {
  const int k = result.components.rows;
  auto story = std::make_unique<ListedStory>();
  show_axes(result, 0, story->add("pca.step.mean", {{"total", result.total_variance}}, kMeanLine));
  for (int a = 0; a < std::min(k, kMostAxesTold); ++a) {
    Record values = summary(result, a + 1);
    values.set("share", as_percent(result.share(a)));
    show_axes(result, a + 1,
              a == 0 ? story->add("pca.step.first", values, kFirstLine)
                     : story->add("pca.step.next", values, kNextLine));
  }
  if (k < X.cols) {
    Record values = summary(result, k);
    values.set("lost", result.total_variance > 0 ? 100 - values["kept"].number() : 0);
    Frame& frame = story->add("pca.step.drop", values, kProjectLine);
    frame.marks.segments.push_back(drops(X, result));
    show_axes(result, k, frame);
  }
  tell_projection(result, std::move(plane), kProjectLine, *story);
  return story;
}

void tell_batch(int batch, int first, int end, const PcaResult& result, ListedStory& story) {
  const int k = result.components.rows;
  Record values = summary(result, k);
  values.merge({{"batch", batch + 1}, {"rows", end - first}, {"seen", end}});
  Frame& frame = batch == 0 ? story.add("incremental-pca.step.first", values, 1)
                            : story.add("incremental-pca.step.next", values, 3);
  show_axes(result, k, frame);
  for (int i = first; i < end; i += (end - first - 1) / kMostRowsMarked + 1) {
    frame.marks.highlighted.push_back(i);
  }
}

void tell_projection(const PcaResult& result, Matrix plane, int line, ListedStory& story) {
  Frame& frame = story.add("pca.step.done", summary(result, result.components.rows), line);
  frame.positions = std::move(plane);
  report(result, result.components.rows, frame);
}

}  // namespace cp::inline reduce
