#pragma once

#include <optional>

#include "app/view/presentation.hpp"
#include "ui/draw/painter.hpp"

namespace cp::inline ui {

/// The marks for a start, and for where a centre goes next.
void draw_diamond(Painter& paint, const Theme& theme, Pixel at, float size, Colour colour);
void draw_ghost(Painter& paint, Pixel at, float radius, Colour colour);

/// Paints marks that have been projected onto the axes.
struct MarkPainter {
  Painter& paint;
  const Theme& theme;
  const Camera& camera;
  const Colours& colours;
  const Presentation& presentation;
  /// The whole plot, which is larger than the camera's box.
  Box box;
  /// If heat is a density: the highest among the models on show, which all their plots scale to.
  std::optional<double> density_peak;

  /// Regions and heat, which lie under the grid.
  void ground(const Marks& marks) const;
  void under_points(const Marks& marks) const;
  void over_points(const Marks& marks) const;
  void handles(const Matrix& places) const;

 private:
  Colour colour(int label) const {
    return label < 0 ? theme.muted : theme.cluster(colours.of(label));
  }
  Pixel screen(const double* at) const { return camera.to_screen({at[0], at[1]}); }
  std::vector<Pixel> screen(const Matrix& places) const;
  void regions(const std::vector<Centre>& centres) const;
  void heat(const Heat& heat) const;
  void density_axis(double most, float base, float height) const;
  void ball(const Ball& ball, int balls) const;
  void ellipse(const Ellipse& ellipse) const;
  void segments(const Segments& segments) const;
  void centre(const Centre& centre, int centres) const;
};

}  // namespace cp::inline ui
