#include "ui/plot/motion.hpp"

#include <algorithm>
#include <cmath>

namespace cp {
namespace {

constexpr int kMostFadingPoints = 50'000;

Colour blended(const Matrix& shares, int row, const Track& track, const Theme& theme) {
  Colour colour = theme.unassigned;
  double total = 0;
  for (int label = 0; label < shares.cols; ++label) {
    const double share = shares(row, label);
    if (share < 0.004) continue;
    total += share;
    colour = mix(colour, theme.cluster(track.colours.of(label)), share / total);
  }
  return colour;
}

// Points that were edited since the step was made keep their looks by id; new ones are grey.
Looks looks_of(const Track& track, const TablePtr& table, const Theme& theme) {
  const Frame& frame = track.shot.frame;
  const int rows = table->rows();
  Looks looks{table, std::vector<Colour>(rows, theme.unassigned),
              std::vector<Role>(rows, Role::core)};
  if (!track.shot_table) return looks;
  const std::vector<int>& ids = track.shot_table->ids;
  for (int row = 0, old = 0; row < rows; ++row) {
    while (old < count(ids) && ids[old] < table->ids[row]) ++old;
    if (old == count(ids) || ids[old] != table->ids[row]) continue;
    const int label = frame.labels.empty() ? kUnassigned : frame.labels[old];
    Colour colour = frame.shares.empty() ? theme.cluster(track.colours.of(label))
                                         : blended(frame.shares, old, track, theme);
    if (!frame.strengths.empty() && label >= 0)
      colour = mix(theme.unassigned, colour, 0.25 + 0.75 * frame.strengths[old]);
    looks.colours[row] = colour;
    looks.shapes[row] =
        frame.roles.empty() ? (label == kNoise ? Role::noise : Role::core) : frame.roles[old];
  }
  return looks;
}

void ease(std::vector<double>& to, const std::vector<double>& from, double share) {
  if (from.size() != to.size()) return;
  for (int j = 0; j < count(to); ++j) to[j] = std::lerp(from[j], to[j], share);
}

/// Moves each mark back towards its namesake, or fades it in if it has none.
template <class Mark, class More>
void ease(std::vector<Mark>& marks, const std::vector<Mark>& before, double share, More more) {
  constexpr int kMostGliding = 1000;
  if (count(marks) > kMostGliding) return;
  for (Mark& mark : marks) {
    const auto old = std::ranges::find(before, mark.key, &Mark::key);
    mark.opacity = std::lerp(old == before.end() ? 0 : old->opacity, mark.opacity, share);
    if (old == before.end()) continue;
    more(mark, *old);
    ease(mark.at, old->at, share);
  }
}

Marks between(const Marks& before, Marks marks, double share) {
  ease(marks.centres, before.centres, share, [](Centre&, const Centre&) {});
  ease(marks.balls, before.balls, share, [share](Ball& ball, const Ball& old) {
    ball.radius = std::lerp(old.radius, ball.radius, share);
    ease(ball.outline.data, old.outline.data, share);
  });
  ease(marks.ellipses, before.ellipses, share, [share](Ellipse& ellipse, const Ellipse& old) {
    ease(ellipse.covariance.data, old.covariance.data, share);
  });
  ease(marks.heat.values.data, before.heat.values.data, share);
  for (Trail& trail : marks.trails) {
    const auto old = std::ranges::find(before.trails, trail.key, &Trail::key);
    const int rows = trail.places.rows;
    if (rows < 2 || (old != before.trails.end() && old->places.rows >= rows)) continue;
    Point end = trail.places.point(rows - 1);
    ease(end, trail.places.point(rows - 2), share);
    trail.places.set_row(rows - 1, end.data());
  }
  return marks;
}

}  // namespace

void Motion::follow(const Track& track, const TablePtr& table, const Theme& theme, double now,
                    double seconds, bool by_class) {
  const Frame& frame = track.shot.frame;
  const Answer* answer = track.spread();
  const Value spread = answer != nullptr ? answer->panel.values["spread"] : Value();
  const bool respread = std::exchange(spread_, spread) != spread;
  if (std::exchange(by_class_, by_class) != by_class || respread ||
      track.shot_serial != shot_serial_ || table != looks_.table || &theme != theme_) {
    const bool stepped =
        track.result_serial == result_serial_ && table == looks_.table && &theme == theme_;
    const bool same_space = frame.positions.empty() == positions_.empty();
    before_ = stepped && table->rows() <= kMostFadingPoints ? std::move(looks_) : Looks{};
    looks_ = looks_of(track, table, theme);
    for (int row = 0; answer != nullptr && row < table->rows(); ++row) {
      const int old = answer->table->row_of(table->ids[row]);
      const int label = old < 0 ? -1 : spread.integers()[old];
      looks_.colours[row] = theme.cluster(label < 0 ? kUnassigned : label);
    }
    for (int row = 0; by_class && row < count(table->classes); ++row)
      looks_.colours[row] =
          theme.cluster(table->classes[row] < 0 ? kUnassigned : table->classes[row]);
    marks_before_ = same_space ? std::move(marks_) : Marks{};
    positions_before_ = std::exchange(positions_, frame.positions);
    start_ = now;
    seconds_ = stepped ? seconds : 0;
    eased_ = 0;
    shot_serial_ = track.shot_serial;
    result_serial_ = track.result_serial;
    theme_ = &theme;
  }
  if (!moving()) return;
  const double time = seconds_ > 0 ? std::min((now - start_) / seconds_, 1.0) : 1;
  // Quick steps follow each other without slowing down in between.
  eased_ = seconds_ < 0.2 ? time : time * time * (3 - 2 * time);
  marks_ = moving() ? between(marks_before_, frame.marks, eased_) : frame.marks;
}

}  // namespace cp
