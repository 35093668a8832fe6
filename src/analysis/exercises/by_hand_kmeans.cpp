// k-means by hand: each point's centroid, each new mean, and whether to stop.
#include <cmath>

#include "analysis/exercises/by_hand_topic.hpp"
#include "cluster/centroid/centre_story.hpp"

namespace cp::inline analysis {
namespace {

/// An assignment, and the centroids that it was made to.
struct Round {
  Matrix centres;
  std::vector<int> labels;
};

/// Up to the first in which no point changes. After given starts, every other step assigns.
std::vector<Round> rounds_of(const Story& story) {
  std::vector<Round> rounds;
  for (int step = 2; step < story.steps(); step += 2) {
    Frame frame = story.frame(step);
    const bool settled = !rounds.empty() && rounds.back().labels == frame.labels;
    rounds.push_back({frame.marks.centre_places(), std::move(frame.labels)});
    if (settled) break;
  }
  return rounds;
}

Record textbook_run(const Matrix& starts) {
  return {{"n_clusters", starts.rows}, {"init", starts},      {"n_init", 1}, {"tol", 0},
          {"max_iter", 300},           {"algorithm", "lloyd"}};
}

Instance draw(RandomState& random, const Arguments& /*author*/) {
  const int rows = draw_whole(random, 6, 8);
  // The starts lie on no point, so that they hide none.
  Matrix places = draw_scattered(random, rows + 2);
  const Matrix starts = take_rows(places, std::vector{rows, rows + 1});
  places.data.resize(2 * rows);
  return {Matrix(rows, 2, std::move(places.data)), textbook_run(starts)};
}

// Points change sides in the second round and none in the third. No centroid is left with one
// point, or moves so little that its old place would pass for the new.
bool instructive(const Inquiry& fitted) {
  constexpr int kRounds = 3;
  if (fitted.model.attributes["n_iter_"].integer() != kRounds) return false;
  fitted.model.story->prepare().finish();
  const Matrix& X = fitted.points();
  const std::vector<Round> rounds = rounds_of(fitted.story());
  for (int r = 0; r < count(rounds); ++r) {
    const auto& [centres, labels] = rounds[r];
    for (int c = 0; c < 2; ++c) {
      if (std::ranges::count(labels, c) < 2) return false;
      if (r > 0 && !clearly_moved(rounds[r - 1].centres.point(c), centres.point(c))) return false;
    }
    for (int row = 0; row < X.rows; ++row) {
      const double gap =
          distance_between(X, row, centres, 0) - distance_between(X, row, centres, 1);
      if (std::abs(gap) < kClearGap) return false;
    }
  }
  return count(rounds) == kRounds;
}

Record adapt(const Inquiry& author) {
  return textbook_run(author.story().frame(author.story().steps()).marks.handles);
}

Question assignment(const Matrix& X, const Round& round, int number, int row, Board board) {
  const Precision precision(X);
  const Point at = X.point(row);
  const int own = round.labels[row];
  const Measure nearest = measure(at, round.centres.point(own), own);
  board.marks.highlighted = {row};
  Question question{.title = {"by-hand.kmeans.assign.title", {{"round", number}}},
                    .label = {"by-hand.point", {{"point", row}}},
                    .prompt = {"by-hand.kmeans.assign",
                               {{"point", row},
                                {"at", precision.shown(at)},
                                {"centres", precision.shown(round.centres)}}},
                    .board = std::move(board)};
  Value::List distances;
  for (int c = 0; c < round.centres.rows; ++c) {
    const Measure line = measure(at, round.centres.point(c), c);
    Option option{.name = {"by-hand.centroid", {{"centre", c}}},
                  .places = one_row(line.to),
                  .label = c,
                  .right = precision.tied(line.length, nearest.length)};
    if (!option.right) {
      option.why_not = {"by-hand.kmeans.farther",
                        {{"point", row},
                         {"centre", c},
                         {"distance", line.length},
                         {"nearest", own},
                         {"least", nearest.length}}};
      option.measures = {line, nearest};
    }
    question.options.push_back(std::move(option));
    question.measures.push_back(line);
    distances.emplace_back(line.length);
  }
  const bool tie = std::ranges::count(question.options, true, &Option::right) > 1;
  question.working = {tie ? "by-hand.kmeans.tied" : "by-hand.kmeans.nearest",
                      {{"point", row}, {"distances", distances}, {"centre", own}}};
  return question;
}

Question stopping(const Round& before, const Round& round, int number, const Board& board) {
  std::vector<int> changed;
  for (int row = 0; row < count(round.labels); ++row) {
    if (round.labels[row] != before.labels[row]) changed.push_back(row);
  }
  return stop_question(
      {.title = {"by-hand.kmeans.stop.title", {{"round", number}}},
       .label = {"by-hand.stop.label"},
       .prompt = {"by-hand.kmeans.stop",
                  {{"before", named_groups(before.labels)}, {"now", named_groups(round.labels)}}},
       .board = board,
       .working = {changed.empty() ? "by-hand.kmeans.settled" : "by-hand.kmeans.changed",
                   {{"points", changed}}}},
      changed.empty());
}

Quiz ask(const Inquiry& fitted) {
  const Matrix& X = fitted.points();
  const Precision precision(X);
  const std::vector<Round> rounds = rounds_of(fitted.story());
  const Matrix& starts = rounds[0].centres;
  Quiz quiz{X,
            {"by-hand.kmeans.intro", {{"k", starts.rows}, {"centres", precision.shown(starts)}}}};
  Board board{.labels = std::vector(X.rows, kUnassigned), .marks = centre_marks(starts)};
  for (int r = 0; r < count(rounds); ++r) {
    const Round& round = rounds[r];
    for (int c = 0; c < starts.rows; ++c) {
      // Textbooks do not agree on what becomes of it.
      if (std::ranges::count(round.labels, c) == 0)
        refuse_exercise({"by-hand.error.emptied", {{"centre", c}, {"round", r + 1}}});
    }
    for (int row = 0; row < X.rows; ++row) {
      quiz.questions.push_back(assignment(X, round, r + 1, row, board));
      board.labels[row] = round.labels[row];
    }
    if (r > 0) quiz.questions.push_back(stopping(rounds[r - 1], round, r + 1, board));
    if (r + 1 == count(rounds)) break;
    const auto members = members_of(round.labels);
    for (int c = 0; c < starts.rows; ++c) {
      const Point mean = rounds[r + 1].centres.point(c);
      Question question{.title = {"by-hand.kmeans.move.title", {{"round", r + 1}}},
                        .label = {"by-hand.centroid", {{"centre", c}}},
                        .prompt = {"by-hand.kmeans.move",
                                   {{"centre", c},
                                    {"points", members[c]},
                                    {"places", precision.shown(take_rows(X, members[c]))}}},
                        .board = board};
      question.board.marks.highlighted = members[c];
      quiz.questions.push_back(mean_question(std::move(question), X, members[c], mean));
      board.marks.centres[c].at = mean;
    }
  }
  quiz.finished = std::move(board);
  return quiz;
}

}  // namespace

Topic kmeans_topic() {
  return {"", offers<has::lloyd_rounds>, draw, instructive, adapt, ask};
}

}  // namespace cp::inline analysis
