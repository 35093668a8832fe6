#include "ui/plot/thumbnail.hpp"

namespace cp::inline ui {

void draw_thumbnail(Ui& ui, const Matrix& places, std::span<const int> labels, const Box& box) {
  const Bounds bounds = bounds_of(places);
  Camera camera;
  // A thumbnail needs less margin than the camera leaves.
  camera.resize(box.inset(-19, -19));
  camera.fit({bounds.low[0], bounds.low[1]}, {bounds.high[0], bounds.high[1]});
  Dots dots;
  dots.ground = ui.theme.plot;
  dots.radius = std::max(box.width() / 80, 1.15F);
  for (int row = 0; row < places.rows; ++row) {
    const int label = labels.empty() ? 0 : labels[row];
    dots.items.push_back({camera.to_screen({places(row, 0), places(row, 1)}),
                          labels.empty() ? ui.theme.muted : ui.theme.cluster(label),
                          label == kNoise ? Role::noise : Role::core});
  }
  ui.paint.dots(std::move(dots));
}

}  // namespace cp::inline ui
