#pragma once

#include "app/view/camera.hpp"

namespace cp::inline ui {

/// Where the points are on screen: in the data's space, or else in a step's own.
struct Space {
  TablePtr table;
  Axes axes;
  Camera camera;
  bool own = false;

  Pixel at(int row) const { return camera.to_screen(table->place(row, axes)); }
  bool operator==(const Space& other) const {
    const Camera& theirs = other.camera;
    return table == other.table && axes == other.axes && camera.box() == theirs.box() &&
           camera.scale() == theirs.scale() && camera.centre().x == theirs.centre().x &&
           camera.centre().y == theirs.centre().y;
  }
};

}  // namespace cp::inline ui
