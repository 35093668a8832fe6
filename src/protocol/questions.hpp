#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "core/marks.hpp"
#include "core/message.hpp"
#include "core/story.hpp"

// An exercise to do by hand. The engine writes it from a story, and the page knows only its kinds
// of question.
namespace cp::inline protocol {

/// What is drawn while a question is open. It must not give the answer away.
struct Board {
  /// Each is empty, or has one for each point.
  std::vector<int> labels;
  std::vector<Role> roles;
  /// Centres, balls, ellipses, segments and highlighted points are drawn.
  Marks marks;

  auto fields() { return std::tie(labels, roles, marks); }
};

/// A line that is drawn, with its length written on it, once an answer has been judged.
struct Measure {
  Point from;
  Point to;
  double length = 0;
  int label = -1;

  auto fields() { return std::tie(from, to, length, label); }
};

/// One possible answer: a button, which a tap on the plot may press too.
struct Option {
  Message name;
  /// The places on the plot that stand for it, a row each; may be empty.
  Matrix places;
  /// The cluster whose colour it has, or -1.
  int label = -1;
  bool right = false;
  /// Why it is wrong, with the numbers. If empty, the question's `working` is said.
  Message why_not;
  std::vector<Measure> measures;

  auto fields() { return std::tie(name, places, label, right, why_not, measures); }
};

struct Question {
  /// Pick one of `options`; pick two of `parts`; type a number; tap or type a place.
  enum class Kind : std::uint8_t { choice, pair, number, place };
  Kind kind = Kind::choice;
  /// Shared by a run of questions, which make one table on paper: "Round 1: give each point…".
  Message title;
  /// Its cell's heading in that table: "F".
  Message label;
  /// What is asked now, with every number that is needed and cannot be read from the board.
  Message prompt;
  Board board;
  /// For a pair: the things to pick from, of which only `name`, `places` and `label` count.
  /// `options` then has each pair i < j, in the order (0, 1), (0, 2), …, (1, 2), ….
  std::vector<Option> parts;
  std::vector<Option> options;
  /// For a number or a place: the right answers, a row each; several if there is a tie.
  Matrix right;
  /// How far each typed number may be from the right one.
  double tolerance = 0;
  /// How the right answer is found, with the numbers.
  Message working;
  std::vector<Measure> measures;

  /// The index in `options` of two different parts.
  int pair_of(int first, int second) const;
  /// Whether a number, or a place's two, are right.
  bool accepts(const Point& given) const;
  auto fields() {
    return std::tie(kind, title, label, prompt, board, parts, options, right, tolerance, working,
                    measures);
  }
};

/// In its messages, `{x#}` is the name of a point.
struct Quiz {
  /// Two columns.
  Matrix points;
  /// All that is given besides the points, such as the starts or eps. It heads a printed sheet.
  Message intro;
  std::vector<Question> questions;
  /// Shown after the last question.
  Board finished;

  auto fields() { return std::tie(points, intro, questions, finished); }
};

}  // namespace cp::inline protocol
