#pragma once

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "core/chart.hpp"
#include "core/marks.hpp"
#include "core/message.hpp"
#include "core/run.hpp"

namespace cp {

inline constexpr int kNoise = -1;
/// The label of a point that the algorithm has not placed yet.
inline constexpr int kUnassigned = -2;

/// A point's shape. The values are public, as DBSCAN's `roles_`.
enum class Role : std::uint8_t { core, border, noise, unvisited };

/// What a step says.
struct Caption {
  Message message;
  /// The line of pseudo-code, from 1; 0 lights none.
  int line = 0;
  /// The key of a few words for what the next step does, such as "Move centroids"; empty at the
  /// last step. `Fit::caption` fills it in.
  std::string next;

  auto fields() { return std::tie(message, line, next); }
};

/// What a step shows. Each vector has one entry a point, or none.
struct Frame {
  /// A cluster should carry its final label as early as it can, because labels pick colours.
  /// Empty leaves every point unassigned.
  std::vector<int> labels;
  /// Giving roles also shows their legend.
  std::vector<Role> roles;
  /// How firmly each point belongs, from 0 (grey) to 1 (its cluster's colour).
  std::vector<float> strengths;
  /// Soft membership, a row a point and a column a label; colours are blended by it.
  Matrix shares;
  /// Where to draw the points instead (two columns), for a step in another space such as an
  /// embedding. Its marks are then in that space too.
  Matrix positions;
  Marks marks;
  std::vector<Figure> figures;
  std::vector<Chart> charts;

  auto fields() {
    return std::tie(labels, roles, strengths, shares, positions, marks, figures, charts);
  }
};

/// What hovering over a point reveals.
struct Insight {
  Message message;
  Marks marks;

  auto fields() { return std::tie(message, marks); }
};

/// The steps of a finished fit, in textbook order, told from a small trace that the fit kept.
/// Any step can be asked for at any time, and always comes out the same. Steps count from 1, and
/// step `steps()` is the result: its labels are the model's.
class Story {
 public:
  virtual ~Story() = default;

  virtual int steps() const = 0;
  /// Long work that only the earlier steps need. It has finished, once, before any step but the
  /// last is asked for, so an edit never waits for it.
  virtual Run prepare() { co_return; }
  /// Cheap enough to call for every step in turn.
  virtual Caption caption(int step) const = 0;
  virtual Frame frame(int step) const = 0;
  virtual std::optional<Insight> inspect(int /*row*/) const { return std::nullopt; }
};

}  // namespace cp
