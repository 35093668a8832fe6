#include "ui/plot/motion.hpp"

#include <algorithm>
#include <cmath>

#include "ui/plot/column_colours.hpp"

namespace cp::inline ui {
namespace {

/// The colours of labels, each worked out when it is first asked for.
class Palette {
 public:
  Palette(const Theme& theme, const Colours& colours) : theme_(theme), colours_(colours) {}

  Colour operator()(int label) {
    if (label < 0) return label == kNoise ? theme_.noise : theme_.unassigned;
    if (label >= count(known_)) known_.resize(label + 1);
    if (known_[label] == 0) known_[label] = theme_.cluster(colours_.of(label));
    return known_[label];
  }

 private:
  const Theme& theme_;
  const Colours& colours_;
  std::vector<Colour> known_;
};

Colour blended(const Matrix& shares, int row, Palette& palette) {
  Colour colour = palette(kUnassigned);
  double total = 0;
  for (int label = 0; label < shares.cols; ++label) {
    const double share = shares(row, label);
    if (share < 0.004) continue;
    total += share;
    colour = blend(colour, palette(label), static_cast<std::uint32_t>(256 * share / total));
  }
  return colour;
}

// Points that were edited since the step was made keep their looks by id; new ones are grey.
Looks looks_of(const Track& track, const Table& table, const Theme& theme) {
  const Frame& frame = track.shot.frame;
  const int rows = table.rows();
  Looks looks{std::vector<Colour>(rows, theme.unassigned), std::vector<Role>(rows, Role::core)};
  if (!track.shot_table || track.shot_table->lineage != table.lineage) return looks;
  Palette palette(theme, track.colours);
  const std::vector<int>& ids = track.shot_table->ids;
  for (int row = 0, old = 0; row < rows; ++row) {
    while (old < count(ids) && ids[old] < table.ids[row]) ++old;
    if (old == count(ids) || ids[old] != table.ids[row]) continue;
    const int label = frame.labels.empty() ? kUnassigned : frame.labels[old];
    Colour colour = frame.shares.empty() ? palette(label) : blended(frame.shares, old, palette);
    if (!frame.strengths.empty() && label >= 0)
      colour = mix(theme.unassigned, colour, 0.25 + 0.75 * frame.strengths[old]);
    looks.colours[row] = colour;
    looks.shapes[row] =
        frame.roles.empty() ? (label == kNoise ? Role::noise : Role::core) : frame.roles[old];
  }
  return looks;
}

/// The classes of the points of `before`, for the same points in `table`.
std::vector<int> classes_for(const Table& table, const Table& before,
                             const std::vector<int>& classes) {
  if (&table == &before) return classes;
  std::vector<int> found(table.rows(), -1);
  for (int row = 0; row < table.rows() && table.lineage == before.lineage; ++row) {
    if (const int old = before.row_of(table.ids[row]); old >= 0) found[row] = classes[old];
  }
  return found;
}

void colour_by_class(Looks& looks, const std::vector<int>& classes, const Theme& theme) {
  const Colours own;
  Palette palette(theme, own);
  for (int row = 0; row < count(classes); ++row)
    looks.colours[row] = palette(classes[row] < 0 ? kUnassigned : classes[row]);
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
                    double seconds, bool by_class,
                    const std::shared_ptr<const ColumnColours>& column) {
  const Frame& frame = track.shot.frame;
  const Answer* answer = track.spread();
  const Value spread = answer != nullptr ? answer->panel.values["spread"] : Value();
  const bool respread = std::exchange(spread_, spread) != spread;
  const bool tinted = std::exchange(column_, column) != column;
  if (std::exchange(by_class_, by_class) != by_class || respread || tinted ||
      track.shot_serial != shot_serial_ || table != table_ || theme != theme_) {
    const bool stepped =
        track.result_serial == result_serial_ && table == table_ && theme == theme_;
    before_ = stepped && table->rows() <= kMostLivelyPoints ? std::move(looks_) : nullptr;
    Looks looks = looks_of(track, *table, theme);
    if (answer != nullptr)
      colour_by_class(looks, classes_for(*table, *answer->table, spread.integers()), theme);
    if (column) column->paint(looks.colours, theme);
    if (by_class) colour_by_class(looks, table->classes, theme);
    looks_ = std::make_shared<Looks>(std::move(looks));
    marks_before_ = frame.positions.empty() == !positions_ ? std::move(marks_) : Marks{};
    positions_before_ = std::exchange(positions_, nullptr);
    if (!frame.positions.empty())
      positions_ = std::make_shared<Table>(Table{.X = std::make_shared<Matrix>(frame.positions)});
    table_ = table;
    start_ = now;
    seconds_ = stepped ? seconds : 0;
    eased_ = 0;
    shot_serial_ = track.shot_serial;
    result_serial_ = track.result_serial;
    theme_ = theme;
  }
  if (!moving()) return;
  const double time = seconds_ > 0 ? std::min((now - start_) / seconds_, 1.0) : 1;
  // Quick steps follow each other without slowing down in between.
  eased_ = seconds_ < 0.2 ? time : time * time * (3 - 2 * time);
  marks_ = moving() ? between(marks_before_, frame.marks, eased_) : frame.marks;
}

}  // namespace cp::inline ui
