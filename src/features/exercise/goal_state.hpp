#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/attributes/scene_attributes.hpp"
#include "features/exercise/exercise_state.hpp"
#include "protocol/goal.hpp"

namespace cp::inline features {

/// An exercise with a goal (docs/goals.md): its student's instance, its checks and its grade.
class GoalExercise {
 public:
  /// Call it in every frame. It keeps up with the attributes, and gives a student their seed.
  void follow(Workspace& workspace, Attributes& attributes);
  /// Whether the goal can be checked: it has no problem, and the student's seed is in place.
  bool ready() const { return problem.empty() && (search_.is_none() || seed_.has_value()); }

  /// Call it in every frame while a check is wanted. It is false until every fit and every answer
  /// is that of the present Scene, and then judges them.
  bool check(Workspace& workspace);
  /// The number that each condition had in the last check, unless the Scene has changed since.
  const Value::List* measured(const Workspace& workspace) const;

  /// Format 1 is "1 goal <digest of the goal and the student> <attempts> <solved, 0 or 1>".
  std::string progress() const;
  /// Text that is about another exercise changes nothing, until this becomes that exercise.
  void restore(std::string text);

  /// Whether this is the full page, which opens a learner's kept work as if it were an author's.
  bool on_page = false;
  Exercise exercise;
  std::vector<Condition> conditions;
  /// What the author has to put right.
  Message problem;
  /// Once solved, it stays so, and no more attempts are counted.
  bool solved = false;
  int attempts = 0;
  /// Whether the page has yet to hear of this grade's start.
  bool starting = true;

 private:
  struct Judged {
    Scene scene;
    Record panel_options;
    Value::List measured;
  };

  void read(Workspace& workspace, const Attributes& attributes);
  void seek_seed(Workspace& workspace, Attributes& attributes);
  void set_seed(Workspace& workspace, Attributes& attributes, double seed);
  void fail(Workspace& workspace, Message message);
  Value count_edited(const Workspace& workspace, const Condition& condition) const;
  std::string progress_heading() const;

  Record authored_;
  double authors_seed_ = 0;
  int models_ = 0;
  /// The author's points, once they are known, and what generates them.
  TablePtr original_;
  Stage generator_;
  /// The bytes of the `InstanceSearch`, or none if every learner gets the author's seed.
  Value search_;
  std::optional<double> seed_;
  /// The author's own, while a student's stands in its place.
  std::optional<double> displaced_seed_;
  std::optional<Judged> judged_;
  std::string restored_;
};

}  // namespace cp::inline features
