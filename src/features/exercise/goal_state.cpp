#include "features/exercise/goal_state.hpp"

#include "app/view/folds.hpp"
#include "core/text.hpp"
#include "features/exercise/goal_search_state.hpp"
#include "features/photo/photo_state.hpp"
#include "protocol/packed.hpp"
#include "protocol/wire.hpp"

namespace cp::inline features {
namespace {

/// -1 if absent.
int place_among(const std::vector<std::string>& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? -1 : static_cast<int>(found - names.begin());
}

/// The row or the class that a condition means by a name or a number; -1 if there is none.
int index_of(const std::vector<std::string>& names, const std::string& subject) {
  const int named = place_among(names, subject);
  return named >= 0 ? named : read_digits(subject);
}

std::vector<int> subjects_of(const Table& table, const Condition& condition) {
  std::vector<int> indices;
  indices.reserve(condition.subjects.size());
  const bool classes = condition.measure->name == "flagged";
  for (const std::string& subject : condition.subjects)
    indices.push_back(index_of(classes ? table.class_names : point_names(table), subject));
  return indices;
}

std::vector<Point> sorted_rows(const Table& table) {
  std::vector<Point> rows(table.rows());
  for (int row = 0; row < table.rows(); ++row) rows[row] = table.X->point(row);
  std::ranges::sort(rows);
  return rows;
}

/// What the learner's own labels reach in the fold `few-labels`.
Value accuracy(const Track& track) {
  const Answer* answer = track.answers.giving("accuracy");
  return answer != nullptr ? answer->panel.values["accuracy"] : Value();
}

}  // namespace

void GoalExercise::fail(Workspace& workspace, Message message) {
  if (message != problem)
    workspace.events.push_back({"error", {{"code", Error::kInvalidParameter}}, message});
  problem = std::move(message);
}

void GoalExercise::read(Workspace& workspace, const Attributes& attributes) {
  const Exercise before = std::exchange(exercise, exercise_of(workspace.scene()));
  if (before.goal != exercise.goal || before.student != exercise.student) {
    solved = false;
    attempts = 0;
    starting = true;
    judged_.reset();
    restore(restored_);
  }
  authored_ = attributes.authored();
  models_ = count(workspace.scene().models);
  const Parsed author = parse_scene(attributes.grammar, authored_);
  if (std::exchange(authors_seed_, author.scene.seed) != author.scene.seed) displaced_seed_.reset();
  generator_ = author.scene.generated() ? author.scene.data.generator : Stage{};
  original_ = author.scene.given() ? author.scene.data.table : nullptr;
  Value search;
  try {
    // A model that the learner takes away is no fault of the goal's.
    conditions = parse_goal(exercise.goal, std::max(models_, count(author.scene.models)));
    if (!exercise.student.empty() && author.scene.generated() && !in_photo(author.scene)) {
      InstanceSearch asked =
          instance_search(workspace.catalogue, author.scene, author.presentation, conditions);
      asked.goal = exercise.goal;
      asked.student = exercise.student;
      search = packed(std::move(asked));
    }
    if (search.is_none() || search != search_) problem = {};
  } catch (const Error& error) {
    fail(workspace, error.message);
  }
  if (search != search_) {
    // A scene that comes with one of its student's seeds is work under way on that instance.
    const double seed = author.scene.seed;
    const bool under_way =
        (on_page || seed_ != seed) && std::ranges::count(student_seeds(exercise.student), seed) > 0;
    seed_ = under_way ? std::optional(seed) : std::nullopt;
  }
  search_ = std::move(search);
}

void GoalExercise::seek_seed(Workspace& workspace, Attributes& attributes) {
  if (!seed_) {
    Track& track = workspace.track();
    const Answer& answer =
        track.ask(*find_panel(workspace.catalogue, "goal-instance"), {{"search", search_}});
    if (track.fitting() || !track.answers.settled()) return;
    if (!answer.problem.empty()) return fail(workspace, answer.problem);
    seed_ = answer.panel.values["seed"].number();
  }
  if (workspace.scene().seed == *seed_ && authors_seed_ == *seed_) return;
  if (!displaced_seed_) displaced_seed_ = authors_seed_;
  set_seed(workspace, attributes, *seed_);
}

// As the author's seed, it outlasts Reset. It is nothing to undo.
void GoalExercise::set_seed(Workspace& workspace, Attributes& attributes, double seed) {
  attributes.apply({{"random-state", seed}});
  workspace.open(workspace.scene());
  authored_ = attributes.authored();
  authors_seed_ = seed;
  if (!generator_.id.empty()) original_ = nullptr;
}

void GoalExercise::follow(Workspace& workspace, Attributes& attributes) {
  const Scene& scene = workspace.scene();
  if (exercise != exercise_of(scene) || authored_ != attributes.authored() ||
      models_ != count(scene.models))
    read(workspace, attributes);
  if (problem.empty() && !search_.is_none()) seek_seed(workspace, attributes);
  if (exercise.student.empty()) {
    if (const auto seed = std::exchange(displaced_seed_, {}))
      set_seed(workspace, attributes, *seed);
  }
  const bool authors = generator_.id.empty() ? scene.given() && !attributes.edited()
                                             : scene.data.generator == generator_ &&
                                                   scene.table().recipe == scene.recipe();
  if (authors && (!original_ || scene.generated())) original_ = scene.data.table;
}

Value GoalExercise::count_edited(const Workspace& workspace, const Condition& condition) const {
  if (!original_) return {};
  const Table& now = workspace.table();
  if (condition.subjects.empty()) {
    std::vector<Point> kept;
    std::ranges::set_intersection(sorted_rows(*original_), sorted_rows(now),
                                  std::back_inserter(kept));
    return std::max(original_->rows(), now.rows()) - count(kept);
  }
  const std::vector<int> was = subjects_of(*original_, condition);
  const std::vector<int> is = subjects_of(now, condition);
  int edited = 0;
  for (int i = 0; i < count(was); ++i) {
    if (was[i] < 0 || was[i] >= original_->rows()) return {};
    const bool there = is[i] >= 0 && is[i] < now.rows();
    edited += there && now.X->point(is[i]) == original_->X->point(was[i]) ? 0 : 1;
  }
  return edited;
}

bool GoalExercise::check(Workspace& workspace) {
  if (!ready()) return false;
  Record rows;
  for (const Condition& condition : conditions) {
    const std::vector<int> indices = subjects_of(workspace.table(), condition);
    for (int i = 0; i < count(indices); ++i) rows.set(condition.subjects[i], indices[i]);
  }
  const bool stands_in = workspace.track().wanted().stands_in;
  const int fitted = stands_in ? 1 : models_;
  int named = 1;
  for (const Condition& condition : conditions) named = std::max(named, condition.model() + 1);
  std::vector<const Answer*> answers(named);
  for (int model = 0; model < std::min(named, fitted); ++model) {
    if (Track& track = workspace.track(model); track.problem.empty() || track.fitting()) {
      answers[model] = &track.ask(
          *find_panel(workspace.catalogue, "goal"),
          {{"goal", exercise.goal}, {"models", named}, {"model", model}, {"rows", rows}});
    }
  }
  if (!workspace.settled()) return false;

  Value::List values(conditions.size());
  bool met = true;
  for (int i = 0; i < count(conditions); ++i) {
    const Condition& condition = conditions[i];
    const Answer* answer = answers[condition.model()];
    if (condition.measure->name == "edited") {
      values[i] = count_edited(workspace, condition);
    } else if (condition.measure->name == "accuracy") {
      values[i] = accuracy(workspace.track());
    } else if (answer != nullptr && answer->problem.empty()) {
      values[i] = answer->panel.values["measured"].list()[i];
    }
    met = met && condition.met_by(values[i]);
  }
  if (!solved && measured(workspace) == nullptr) ++attempts;
  solved = solved || met;
  judged_ = {workspace.scene(), workspace.presentation.panel_options, std::move(values)};
  return true;
}

const Value::List* GoalExercise::measured(const Workspace& workspace) const {
  const bool holds = judged_ && same_settings(judged_->scene, workspace.scene()) &&
                     judged_->panel_options == workspace.presentation.panel_options;
  return holds ? &judged_->measured : nullptr;
}

std::string GoalExercise::progress_heading() const {
  return "1 goal " + std::to_string(text_digest(exercise.goal + '\n' + exercise.student)) + ' ';
}

std::string GoalExercise::progress() const {
  return progress_heading() + std::to_string(attempts) + (solved ? " 1" : " 0");
}

void GoalExercise::restore(std::string text) {
  restored_ = std::move(text);
  const std::vector<std::string> words = split(restored_, " ");
  if (!restored_.starts_with(progress_heading()) || count(words) != 5) return;
  if (read_digits(words[3]) < 0 || (words[4] != "0" && words[4] != "1")) return;
  attempts = std::max(attempts, read_digits(words[3]));
  solved = solved || words[4] == "1";
  starting = true;
}

}  // namespace cp::inline features
