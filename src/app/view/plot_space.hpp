#pragma once

#include <vector>

#include "app/scene/scene.hpp"
#include "app/view/presentation.hpp"
#include "core/linear_map.hpp"

namespace cp::inline app {

/// Where the points are on the plot. Its table has the Scene's rows, and may have nothing but `X`.
struct Plotted {
  TablePtr table;
  Axes axes;
  /// The rest is for the 3-D view: the map from its three columns, the box around them, and the
  /// rows from back to front.
  LinearMap turn;
  Bounds cube;
  std::vector<int> order;

  bool solid() const { return !turn.matrix.empty(); }
  Place place(int row) const { return table->place(row, axes); }
};

/// Keeps the places that the engine sent for points that are scaled, reduced or seen in 3-D.
class PlotSpace {
 public:
  /// `places` are those of `fitted`'s points, or none if the plot shows the table as it is.
  void take(const Value& places, TablePtr fitted);
  const Plotted& view(const Scene& scene, Turn turn) const;

 private:
  Value places_;
  TablePtr fitted_;
  mutable Plotted plain_;
  mutable Plotted own_;
  mutable Turn turn_;
};

}  // namespace cp::inline app
