#include "data/scaler_story.hpp"

#include <algorithm>

#include "declaration/listed_story.hpp"

namespace cp::inline data {

std::unique_ptr<Story> scaler_story(const Matrix& X, const Scaling& scaling, const Point& spreads,
                                    const char* const (&keys)[3]) {
  constexpr int kMostArrows = 16;
  const auto [least, most] = std::ranges::minmax(spreads);
  const Record values{{"columns", X.cols}, {"least", least}, {"most", most}};
  const std::vector<Figure> figures{{"scaler.figure.least", least}, {"scaler.figure.most", most}};
  auto story = std::make_unique<ListedStory>();

  Segments arrows{.ends = Matrix(0, X.cols), .style = Segments::Style::arrow};
  for (int j = 0; j < std::min(X.cols, kMostArrows); ++j) {
    Point tip = scaling.origin;
    tip[j] += spreads[j];
    arrows.ends.append_row(scaling.origin.data());
    arrows.ends.append_row(tip.data());
  }
  Frame& measured = story->add(keys[0], values, 1);
  measured.marks.centres.push_back({.at = scaling.origin, .shape = Centre::Shape::ring});
  measured.marks.segments.push_back(std::move(arrows));
  measured.figures = figures;

  const Matrix plane = first_two_columns(X);
  Frame& moved = story->add(keys[1], values, 2);
  moved.positions = shifted(plane, first_two_columns(Matrix(1, X.cols, scaling.origin)).data);
  moved.figures = figures;

  Frame& scaled = story->add(keys[2], values, 3);
  scaled.positions = first_two_columns(scaling.apply(X.cols > 2 ? plane : X));
  scaled.figures = figures;
  return story;
}

}  // namespace cp::inline data
