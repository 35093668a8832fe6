// Mean shift by hand: where a window moves, and whether it has arrived.
#include "analysis/exercises/by_hand_topic.hpp"
#include "cluster/kernel/declarations.hpp"

namespace cp::inline analysis {
namespace {

/// The way of the window that starts on a row.
struct Climb {
  int row = 0;
  int mode = 0;
  /// The start, and the place after each move but the last, which goes nowhere.
  Matrix places;

  int moves() const { return places.rows - 1; }
};

/// The longest, and the longest of those that end at another mode, in the order of their rows.
std::vector<Climb> chosen_climbs(const Inquiry& fitted) {
  std::vector<Climb> climbs;
  for (int row = 0; row < fitted.points().rows; ++row) {
    Trail trail = fitted.story().inspect(row).value_or(Insight{}).marks.trails.at(0);
    Matrix& places = trail.places;
    if (places.rows > 2) places.data.resize(--places.rows * places.cols);
    climbs.push_back({row, trail.label, std::move(places)});
  }
  const auto length = [](const Climb& climb) {
    return std::pair(climb.moves(),
                     distance_of(climb.places.point(0), climb.places.point(climb.moves())));
  };
  std::vector<Climb> chosen{std::ranges::max(climbs, {}, length)};
  std::erase_if(climbs, [&](const Climb& climb) { return climb.mode == chosen[0].mode; });
  if (!climbs.empty()) chosen.push_back(std::ranges::max(climbs, {}, length));
  if (chosen.back().row < chosen[0].row) std::swap(chosen[0], chosen[1]);
  return chosen;
}

bool applies(const Estimator& estimator) {
  return has_output(estimator, kBandwidth.name) && has_output(estimator, kCentres.name);
}

Instance draw(RandomState& random, const Arguments& /*author*/) {
  constexpr double kRadius = 2.5;
  const int rows = draw_whole(random, 8, 9);
  return {draw_grouped(random, rows, 2, 0), {{"bandwidth", kRadius}}};
}

// Two windows climb to different modes, and one takes in other points on its way.
bool instructive(const Inquiry& fitted) {
  const std::vector<Climb> climbs = chosen_climbs(fitted);
  for (const Climb& climb : climbs) {
    for (int move = 0; move <= climb.moves(); ++move) {
      const Point at = climb.places.point(move);
      if (!clear_of_edge(fitted.points(), at, fitted.model[kBandwidth])) return false;
      if (move > 0 && !clearly_moved(climb.places.point(move - 1), at)) return false;
    }
  }
  return count(climbs) == 2 && climbs[0].moves() + climbs[1].moves() > 2;
}

Record adapt(const Inquiry& author) {
  if (author.model[kBandwidth] == 0) refuse_exercise({"by-hand.error.bandwidth"});
  return {{"max_iter", 300}, {"bin_seeding", false}, {"seeds", {}}};
}

Quiz ask(const Inquiry& fitted) {
  const Matrix& X = fitted.points();
  const Precision precision(X);
  const double radius = fitted.model[kBandwidth];
  Quiz quiz{X, {"by-hand.shift.intro", {{"bandwidth", radius}}}};
  Board board;
  Marks& marks = board.marks;
  for (const Climb& climb : chosen_climbs(fitted)) {
    const Message title{"by-hand.shift.title", {{"point", climb.row}}};
    // Its mode's colour would tell where it ends.
    const int colour = count(marks.centres);
    Point at = climb.places.point(0);
    std::vector<int> inside = clearly_within(X, at, radius, "bandwidth");
    marks.centres.push_back({at, colour, colour, Centre::Shape::dot});
    marks.balls = {{at, radius, colour, colour}};
    marks.segments.push_back({.ends = Matrix(0, 2), .style = Segments::Style::arrow});
    for (int move = 1; move <= climb.moves(); ++move) {
      const Point mean = climb.places.point(move);
      quiz.questions.push_back(mean_question(
          {.title = title,
           .label = {"by-hand.shift.move.label", {{"move", move}}},
           .prompt = {"by-hand.shift.move", {{"at", precision.shown(at)}, {"bandwidth", radius}}},
           .board = board,
           .measures = measures_to(X, inside, at)},
          X, inside, mean));
      if (mean != at) add_line(marks.segments.back(), at, mean, colour);
      at = marks.centres.back().at = marks.balls[0].at = mean;

      const bool stops = move == climb.moves();
      const std::vector<int> before =
          std::exchange(inside, clearly_within(X, at, radius, "bandwidth"));
      quiz.questions.push_back(stop_question(
          {.title = title,
           .label = {"by-hand.stop.label"},
           .prompt = {"by-hand.shift.stop",
                      {{"at", precision.shown(at)}, {"bandwidth", radius}, {"before", before}}},
           .board = board,
           .working = {stops ? "by-hand.shift.settled" : "by-hand.shift.changed",
                       {{"points", inside}, {"distances", distances_to(X, inside, at)}}},
           .measures = measures_to(X, inside, at)},
          stops));
    }
  }
  quiz.finished = std::move(board);
  return quiz;
}

}  // namespace

Topic mean_shift_topic() {
  return {"", applies, draw, instructive, adapt, ask};
}

}  // namespace cp::inline analysis
