#include <algorithm>

#include "linalg/eigen/singular.hpp"
#include "linalg/products.hpp"
#include "reduce/linear/stories.hpp"

namespace cp::inline reduce {
namespace {

enum Line : std::uint8_t { kMeansLine = 1, kSpreadLine, kAxisLine, kProjectLine };

constexpr int kMostClassesMarked = 100;

void mark_classes(const Matrix& places, Frame& frame) {
  for (int c = 0; c < std::min(places.rows, kMostClassesMarked); ++c) {
    frame.marks.centres.push_back({.at = places.point(c), .label = c, .key = c});
  }
}

}  // namespace

Run lda_story(const Matrix& X, const LdaResult& result, std::unique_ptr<Story>& story) {
  const int k = count(result.shares);
  Matrix axes = result.axes;
  keep_rows(axes, std::min(k, 2));
  Matrix plane;
  co_await project_rows(X, result.centre, axes, plane);

  auto told = std::make_unique<ListedStory>();
  Record values{{"classes", result.means.rows}, {"columns", X.cols}};
  const auto add = [&](const char* key, int line, int found) -> Frame& {
    double kept = 0;
    for (int a = 0; a < found; ++a) kept += result.shares[a];
    values.merge({{"axes", found}, {"kept", as_percent(kept)}});
    Frame& frame = told->add(key, values, line);
    frame.figures = {{"linear.figure.components", found}, {"lda.figure.kept", values["kept"]}};
    return frame;
  };
  mark_classes(result.means, add("lda.step.means", kMeansLine, 0));

  const double length = bounds_of(X).longest_side() / 3;
  for (int a = 0; a < std::min(k, kMostAxesTold); ++a) {
    values.set("share", as_percent(result.shares[a]));
    Frame& frame = add("lda.step.axis", kAxisLine, a + 1);
    mark_classes(result.means, frame);
    for (int b = 0; b <= a; ++b)
      draw_axis(result.centre, result.axes.point(b), length, frame.marks);
  }

  Frame& last = add("lda.step.done", kProjectLine, k);
  last.positions = first_two_columns(plane);
  mark_classes(first_two_columns(projected(result.means, result.centre, axes)), last);
  story = std::move(told);
}

}  // namespace cp::inline reduce
