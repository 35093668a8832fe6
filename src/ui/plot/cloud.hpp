#pragma once

#include <memory>
#include <vector>

#include "ui/draw/dots.hpp"
#include "ui/plot/motion.hpp"
#include "ui/plot/space.hpp"

namespace cp::inline ui {

/// All that decides how a plot's points are drawn.
struct Swarm {
  Space space;
  Box box;
  std::shared_ptr<const Looks> looks;
  /// The rows to draw, from back to front; empty for all in their order.
  std::vector<int> rows;
  float radius = 0;
  Colour ground = 0;

  int size() const { return rows.empty() ? space.table->rows() : count(rows); }
  int row(int index) const { return rows.empty() ? index : rows[index]; }
  /// Where a dot's centre has to be for any of it to show.
  Box reach() const { return box.inset(-8, -8); }
  bool operator==(const Swarm&) const = default;
};

/// More points than a frame has time for. They are stamped onto a clear canvas, some in each frame,
/// and the canvas serves until they change. Meanwhile the one before shows, moved with the view.
class Cloud {
 public:
  /// Stamps for about `milliseconds` when it is painted, and leaves the surface `unfinished` unless
  /// that was enough.
  std::unique_ptr<Layer> layer(Swarm wanted, double milliseconds);
  /// Gives up its canvases.
  void clear();

 private:
  struct Canvas {
    Swarm swarm;
    /// Its place on the surface.
    Surface::Clip area{};
    /// Colours are multiplied by their alpha.
    Surface surface;
    int stamped = 0;

    bool complete() const { return swarm.looks && stamped == swarm.size(); }
    bool shows(const Swarm& wanted, const Surface& on) const {
      return swarm == wanted && surface.ratio == on.ratio;
    }
    void begin(const Swarm& wanted, const Surface& on);
    void stamp_some();
    void lay(Surface& on, Surface::Clip clip, const Camera& camera) const;
  };
  struct Stint;

  void paint(const Swarm& wanted, double milliseconds, Surface& surface, Surface::Clip clip);

  Canvas shown_;
  Canvas next_;
};

}  // namespace cp::inline ui
