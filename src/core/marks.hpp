#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "core/matrix.hpp"

// What a step draws over the points, in data units and with all of the data's columns. The engine
// projects marks into the view. A `label` picks the cluster's colour; a negative one is neutral.
// From one step to the next, a mark glides from where the mark with the same `key` was.
// `fields` lists what travels between the worker and the page (protocol/wire.hpp).
namespace cp {

struct Centre {
  enum class Shape : std::uint8_t { numbered, ring, dot };
  Point at;
  int label = -1;
  int key = 0;
  Shape shape = Shape::numbered;
  double opacity = 1;
  /// Where the next step moves it; may be empty.
  Point next;

  auto fields() { return std::tie(at, label, key, shape, opacity, next); }
};

/// Everything within `radius` of a place. Left out of views that hide a column.
struct Ball {
  Point at;
  double radius = 0;
  int label = -1;
  int key = 0;
  double opacity = 1;
  /// The corners of its edge, for metrics whose ball is not a circle.
  Matrix outline;

  auto fields() { return std::tie(at, radius, label, key, opacity, outline); }
};

/// A Gaussian, drawn at one and two standard deviations.
struct Ellipse {
  Point at;
  Matrix covariance;
  int label = -1;
  int key = 0;
  double opacity = 1;

  auto fields() { return std::tie(at, covariance, label, key, opacity); }
};

/// The places where something has been. Its end follows the centre or ball with the same key.
struct Trail {
  Matrix places;
  int label = -1;
  int key = 0;

  auto fields() { return std::tie(places, label, key); }
};

/// Straight lines: rows 2i and 2i + 1 of `ends` are the ends of line i.
struct Segments {
  enum class Style : std::uint8_t { faint, plain, strong, dashed, arrow };
  Matrix ends;
  /// One a line, or empty.
  std::vector<int> labels;
  Style style = Style::plain;

  auto fields() { return std::tie(ends, labels, style); }
};

/// Samples of a function of the first two columns, shown as a heat map. `values(0, 0)` is at `low`
/// and the last value at `high`; rows go along y. Data with one column has one row, shown as a
/// curve. Left out of views that hide a column.
struct Heat {
  Point low;
  Point high;
  Matrix values;

  auto fields() { return std::tie(low, high, values); }
};

struct Marks {
  std::vector<Centre> centres;
  /// Whether to shade the Voronoi cell of each numbered centre.
  bool regions = false;
  std::vector<Ball> balls;
  std::vector<Ellipse> ellipses;
  std::vector<Trail> trails;
  std::vector<Segments> segments;
  Heat heat;
  /// Rows to ring: the points that the sentence speaks of.
  std::vector<int> highlighted;
  /// The present value of the parameter that is edited on the plot (`Control::Place::plot`).
  Matrix handles;

  /// The places of the centres, a row each.
  Matrix centre_places() const {
    Matrix places(0, centres.empty() ? 0 : count(centres[0].at));
    for (const Centre& centre : centres) places.append_row(centre.at.data());
    return places;
  }

  auto fields() {
    return std::tie(centres, regions, balls, ellipses, trails, segments, heat, highlighted,
                    handles);
  }
};

}  // namespace cp
